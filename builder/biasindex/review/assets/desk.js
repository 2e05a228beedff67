// Keys, clicks and forms.
import * as item from "./item.js";
import { findPassage } from "./passages.js";
import { go, inTurn, post } from "./server.js";

const byId = (id) => document.getElementById(id);

function undo() {
  inTurn(async () => {
    const { go: address, said } = await post("/undo", {});
    const [target, filters] = [new URL(address, location), new URLSearchParams(location.search)];
    for (const key of ["company", "week"]) if (filters.get(key)) target.searchParams.set(key, filters.get(key));
    go(target, said);
  });
}

const KEYS = {
  z: undo,
  c: () => byId("company")?.select(),
  w: () => byId("week")?.focus(),
  ...(byId("item") && {
    ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((number) => [number, () => item.selectNumber(number)])),
    j: () => item.step(1),
    k: () => item.step(-1),
    y: () => item.answer("yes"),
    n: () => item.answer("no"),
    u: () => item.answer("unclear"),
    e: () => findPassage(item.choosePassage),
    r: item.askReason,
    f: item.fetchAgain,
    o: () => byId("live").click(),
    v: () => inTurn(() => byId("vendor") && go(byId("vendor").href)),
    enter: item.confirm,
    arrowleft: () => item.turnPage(-1),
    arrowright: () => item.turnPage(1),
  }),
};

addEventListener("keydown", (event) => {
  const [key, { target }] = [event.key?.toLowerCase(), event];
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (key === "escape") return target.blur();
  if (key === "enter" && target.matches("#week")) return target.form.requestSubmit();
  if (target.matches("input, select, textarea") || (key === "enter" && target.matches("a, button"))) return;
  if (!KEYS[key]) return;
  event.preventDefault();
  // A key that is held down must not settle a row of pages.
  if (!event.repeat) KEYS[key]();
});

addEventListener("click", ({ target }) => {
  const [button, passage] = [target.closest("button"), target.closest(".passage")];
  item.select(target.closest(".answer"));
  if (button?.dataset.choice) item.answer(button.dataset.choice);
  else if (button?.matches(".explain")) item.askReason();
  else if (button) ({ undo, confirm: item.confirm, fetch: item.fetchAgain })[button.id]?.();
  else if (passage && getSelection().isCollapsed) item.choosePassage(passage);
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  inTurn(async () => {
    const { go: address, said } = await post(form.dataset.post, Object.fromEntries(new FormData(form)));
    go(address, said);
  });
});
