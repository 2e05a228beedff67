// One page under review. The server has the state: each decision is saved at once and brings new HTML.
import { aim } from "./passages.js";
import { go, inTurn, post, say } from "./server.js";

const COMPARISON = "competitor_comparison";
const one = (selector) => document.querySelector(selector);
const rows = () => [...document.querySelectorAll(".answer")];
const rowOf = (subject) => one(`.answer[data-subject="${subject}"]`);
const { url, verdict, blind } = one("#item")?.dataset ?? {};
const isBlind = blind !== undefined;
let selected;
// A passage that was chosen for an unclear answer, which waits for a yes or a no.
let passageInHand = {};

function show(subject) {
  selected = subject;
  for (const row of rows()) row.ariaCurrent = row.dataset.subject === subject ? "true" : null;
  for (const passage of document.querySelectorAll("[data-for]"))
    passage.classList.toggle("lit", passage.dataset.for.split(" ").includes(subject));
}

export function select(row) {
  if (!row || row.dataset.subject === selected) return;
  passageInHand = {};
  aim(null);
  show(row.dataset.subject);
  if (getComputedStyle(one("#answers")).position !== "sticky") return;
  row.scrollIntoView({ block: "nearest" });
  one(".lit")?.scrollIntoView({ block: "nearest" });
}

export const selectNumber = (number) => select(rows()[number - 1]);
export const step = (by) => select(rows()[rows().indexOf(rowOf(selected)) + by]);

async function save(decision) {
  const { html } = await post("/decide", { url, verdict_key: verdict, ...decision });
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = one("button:focus-visible")?.id;
  one("#answers").replaceChildren(...fresh.querySelector("#answers").childNodes);
  // Only the marks change in the text, so a search that is under way there goes on.
  const marked = fresh.querySelectorAll(".passage");
  document.querySelectorAll(".passage").forEach((passage, at) => {
    if (marked[at] && passage.innerHTML !== marked[at].innerHTML) passage.replaceWith(marked[at]);
  });
  show(selected);
  if (focused) document.getElementById(focused)?.focus();
  say(`Saved. ${one("#standing p").textContent}`);
}

function valueFor(row, choice) {
  const choices = [...row.querySelectorAll("[data-choice]")].map((button) => button.dataset.choice);
  if (row.dataset.subject !== "page_type" || choices.includes(choice)) return choice;
  if (choice !== "no") return choice === "yes" ? COMPARISON : choice;
  const others = choices.filter((each) => each !== COMPARISON).reverse();
  const isChosen = isBlind || row.classList.contains("settled");
  return others[(others.indexOf(row.dataset.value) + isChosen) % others.length] ?? others[0];
}

export function answer(choice) {
  if (isBlind) return answerBlind(rowOf(selected), choice);
  const [subject, passage] = [selected, passageInHand];
  passageInHand = {};
  aim(null);
  inTurn(() => save({ answers: { [subject]: valueFor(rowOf(subject), choice) }, ...passage }));
}

function answerBlind(row, choice) {
  const button = row.querySelector(`[data-choice="${valueFor(row, choice)}"]`);
  if (!button) return;
  row.dataset.value = button.dataset.choice;
  for (const each of row.querySelectorAll("[data-choice]")) each.ariaPressed = String(each === button);
  step(1);
}

export function choosePassage(passage) {
  if (!one("#finder")) return;
  const subject = selected;
  const { quote, column } = passage.dataset;
  passageInHand = { quote, column };
  inTurn(async () => {
    const { value, quote: current } = rowOf(subject).dataset;
    if (!["unclear", "second"].includes(value)) {
      passageInHand = {};
      return save({ answers: { [subject]: value }, quote: quote === current ? "" : quote, column });
    }
    aim(passage);
    say("Now press y or n, and this passage becomes the evidence.");
  });
}

// The field opens at once, and outside what a save replaces, or typed letters would be taken for keys.
export function askReason() {
  if (isBlind) return;
  const [subject, prompt, field] = [selected, one("#explainer"), one("#reason")];
  prompt.hidden = false;
  field.value = rowOf(subject).querySelector(".reason")?.textContent ?? "";
  field.focus({ preventScroll: true });
  field.select();
  field.onblur = () => (prompt.hidden = true);
  field.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    field.blur();
    const reason = field.value;
    inTurn(() => save({ answers: { [subject]: rowOf(subject).dataset.value }, reason }));
  };
}

export function turnPage(by) {
  const place = Number(one(".item[aria-current]")?.dataset.place) + by;
  inTurn(() => one(`.item[data-place="${place}"]`) && go(one(`.item[data-place="${place}"]`).href));
}

export function confirm() {
  inTurn(isBlind ? saveBlind : confirmTheRest);
}

async function confirmTheRest() {
  await save({});
  const open = rows().find((row) => row.dataset.why);
  if (open) {
    select(open);
    return say("This one needs your own answer. Or press → to leave it in the queue.");
  }
  // Settling a page can reorder the queue, so an editor who works from the top goes back to it.
  const place = Number(one(".item[aria-current]")?.dataset.place);
  const next = place > 1 && one(`.item[data-place="${place + 1}"]:not(.settled)`);
  go(next ? next.href : one("#queue").dataset.top, `Settled. ${one("#standing p").textContent}`);
}

async function saveBlind() {
  const type = rowOf("page_type");
  const asked = [COMPARISON, ""].includes(type.dataset.value) ? rows() : [type];
  const missing = asked.find((row) => !row.dataset.value);
  if (missing) {
    select(missing);
    return say("Answer all six, or give a page type that is no comparison.", true);
  }
  const answers = Object.fromEntries(asked.map(({ dataset }) => [dataset.subject, dataset.value]));
  await post("/decide", { url, verdict_key: verdict, answers, blind: true });
  go(location.href, "Saved.");
}

export function fetchAgain() {
  if (!one("#fetch")) return;
  say("Fetching…");
  inTurn(async () => go(location.href, (await post("/fetch", { url })).said));
}

if (url) {
  if (!isBlind) {
    // A decision can reorder the queue, and a reload must not then open another page.
    const address = new URL(location);
    address.searchParams.set("url", url);
    history.replaceState(null, "", address);
  }
  const why = [...(one(".item[aria-current]")?.classList ?? [])].at(-1);
  const open = rows().filter((row) => row.dataset.why === why);
  select(open.find((row) => row.dataset.value === "unclear") ?? open[0] ?? one(".answer:not(.off)"));
  const [queue, current] = [one("#queue"), one(".item[aria-current]")];
  if (current) queue.scrollTop = current.offsetTop - queue.clientHeight / 2;
}
