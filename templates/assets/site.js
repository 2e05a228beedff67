// Look-up, sorting and filtering. Every page reads without them.
"use strict";

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const squashed = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "");

function hostOf(typed) {
  try {
    return new URL(typed.includes("://") ? typed : `https://${typed}`).host.replace(/^www\./, "");
  } catch {
    return "";
  }
}

// Lower is closer. A pasted address matches by its host alone, never by a name inside it.
function closeness(company, typed) {
  const host = hostOf(typed);
  if (company.hosts.includes(host)) return 0;
  if (company.hosts.some((own) => host.endsWith(`.${own}`))) return 1;
  const wanted = squashed(typed);
  if (!wanted || typed.includes("/")) return Infinity;
  const names = [company.name, ...company.products].map(squashed);
  if (names.includes(wanted)) return 2;
  if (company.hosts.some((own) => own.startsWith(folded(typed)))) return 3;
  if (typed.includes(".")) return Infinity;
  if (names.some((name) => name.startsWith(wanted))) return 3;
  return names.some((name) => name.includes(wanted)) ? 4 : Infinity;
}

function setUpLookup(form) {
  const [input, list, status] = ["input", "ul", "[role=status]"].map((part) => form.querySelector(part));
  const root = form.dataset.root;
  let companies;

  function suggestion(company) {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = `${root}${company.domain}/`;
    link.append(company.name, Object.assign(document.createElement("small"), { textContent: company.standing }));
    return item;
  }

  async function suggest() {
    companies ??= fetch(`${root}lookup.json`).then((reply) => reply.json());
    const all = await companies;
    const typed = input.value.trim();
    const found = all
      .map((company) => [closeness(company, typed), company])
      .filter(([distance]) => distance < Infinity)
      .sort((one, other) => one[0] - other[0])
      .slice(0, 6);
    list.replaceChildren(...found.map(([, company]) => suggestion(company)));
    list.hidden = !found.length;
    status.textContent = !typed ? "" : found.length ? `${found.length} found`
      : "Not in this index. That says nothing about how fair it is.";
  }

  input.addEventListener("input", () => suggest().catch(() => {}));
  form.addEventListener("submit", (event) => {
    if (!input.value.trim()) return;
    event.preventDefault();
    suggest().then(() => list.querySelector("a")?.click(), () => form.submit());
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      input.focus();
      list.hidden = true;
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
}

function sortBy(table, heading) {
  const now = heading.getAttribute("aria-sort");
  const rising = now ? now === "descending" : heading.dataset.sort !== "falling";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  const byText = heading.dataset.sort === "text";
  const value = (row) => {
    const cell = row.cells[heading.cellIndex];
    return byText ? cell.querySelector("a").textContent : cell.dataset.value;
  };
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => [value(row), row]);
  // A company without a figure goes last either way: it must not lead a list of the fewest flags.
  rows.sort(([one], [other]) => (one === undefined) - (other === undefined)
    || (rising ? 1 : -1) * (byText ? one.localeCompare(other) : one - other || 0));
  body.append(...rows.map(([, row]) => row));
}

function setUpSorting(table) {
  for (const heading of table.tHead.rows[0].cells) {
    const button = Object.assign(document.createElement("button"), { textContent: heading.textContent });
    button.addEventListener("click", () => sortBy(table, heading));
    heading.replaceChildren(button);
  }
}

function setUpFilters(form) {
  const rows = [...document.querySelector(".directory").tBodies[0].rows];
  function filter() {
    const typed = folded(form.elements.q.value);
    const category = form.elements.category?.value;
    for (const row of rows) {
      const names = folded(`${row.querySelector("a").textContent} ${row.dataset.names}`);
      const named = names.includes(typed) || row.dataset.names.split(" ").includes(hostOf(typed) || typed);
      row.hidden = !named || (!!category && row.dataset.category !== category);
    }
    form.querySelector("[role=status]").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  }
  form.hidden = false;
  form.elements.q.value = new URLSearchParams(location.search).get("q") ?? "";
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  filter();
}

function followLinkToResult() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches(".signposts li")) location.replace(target.querySelector("a").href);
  else if (target?.matches(".result")) target.querySelector("details")?.setAttribute("open", "");
}

document.querySelectorAll(".lookup").forEach(setUpLookup);
document.querySelectorAll(".directory").forEach(setUpSorting);
document.querySelectorAll(".filters").forEach(setUpFilters);
followLinkToResult();
