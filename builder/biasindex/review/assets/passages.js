// Choosing a passage by keyboard: type some of its words, or move to it with the arrows.
import { say } from "./server.js";

const byId = (id) => document.getElementById(id);
const aimed = () => document.querySelector(".passage.aimed");

function matching() {
  const typed = byId("find").value.toLowerCase().split(/\s+/);
  return [...document.querySelectorAll(".passage")].filter((passage) =>
    typed.every((word) => passage.textContent.toLowerCase().includes(word)),
  );
}

export function aim(passage) {
  aimed()?.classList.remove("aimed");
  passage?.classList.add("aimed");
  passage?.scrollIntoView({ block: "nearest" });
}

export function findPassage(chosen) {
  const [finder, field] = [byId("finder"), byId("find")];
  if (!finder) return;
  finder.hidden = false;
  field.value = "";
  field.focus({ preventScroll: true });
  const top = document.querySelector(".bar").getBoundingClientRect().bottom;
  aim(document.querySelector(".passage.lit") ?? matching().find((each) => each.getBoundingClientRect().top >= top));
  field.oninput = () => {
    aim(matching()[0]);
    say(aimed() ? "" : "No passage has those words.", true);
  };
  field.onblur = () => {
    finder.hidden = true;
    aim(null);
  };
  field.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const passage = aimed();
    if (step) {
      const found = matching();
      aim(found.at((found.indexOf(passage) + step) % found.length));
    } else if (event.key === "Enter" && passage) {
      field.blur();
      chosen(passage);
    } else return;
    event.preventDefault();
  };
}
