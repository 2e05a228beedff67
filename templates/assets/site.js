// Look-up, sorting and filtering. Every page reads without them. Searching pages is in pages.js.
"use strict";

const ROOT = new URL("..", document.currentScript.src).href;
const LEGAL_ENDING = /([\s,]+(inc|l\.?l\.?c|ltd|limited|corp|corporation|co|gmbh|plc|pty|b\.?v|s\.?a|ag)\.?)+$/i;
const TRACKING = /^(utm_.*|gclid|fbclid|msclkid|srsltid|ref|hsLang|_ga|_gl|mc_[ce]id)$/;
const LOOSE_ENDING = /\s+(ai|app|hq|software|labs)$/i;
const EXACT = 4, SUGGESTIONS = 6;

const queryOf = (url) => [...url.searchParams].filter(([name]) => !TRACKING.test(name)).sort();
const wordsOf = (text) =>
  text.replace(/[™℠]/g, " ").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const squashed = (text) => wordsOf(text).join("");
const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
const linkItem = (href, text, note) => element("li", {}, element("a", { href }, text, " ", element("small", {}, note)));

function moreItem(rest, itemFor) {
  const onclick = (event) => {
    // The button is gone by the time that the page hears the click, which would then seem to be outside the form.
    event.stopPropagation();
    const items = rest.map(itemFor);
    item.replaceWith(...items);
    items[0].firstChild.focus();
  };
  const item = element("li", {}, element("button", { type: "button", onclick }, `Show ${rest.length.toLocaleString("en")} more`));
  return item;
}

const fetched = new Map();
function fetchJson(path) {
  if (!fetched.has(path)) {
    const reply = fetch(ROOT + path).then((answer) => answer.json());
    fetched.set(path, reply);
    reply.catch(() => fetched.delete(path));
  }
  return fetched.get(path);
}

const load = async (kind, numbers) => (await Promise.all(numbers.map((number) => fetchJson(`search/${kind}/${number}.json`)))).flat();

// The pieces that can hold a key from `low` to `high`.
async function piecesBetween(kind, low, high = low) {
  const firsts = await fetchJson(`search/${kind}/index.json`);
  // Only pages have keys that run on from one piece into the next.
  const endsBefore = (next) => kind === "pages" ? next < low : next <= low;
  return firsts.flatMap((first, at) => first <= high && !endsBefore(firsts[at + 1]) ? [at] : []);
}

// Every company that can match is filed under the first two letters of one of the words.
async function companiesLike(...texts) {
  const keys = texts.flatMap((text) => [squashed(text), ...wordsOf(text)]).map((word) => [...word].slice(0, 2).join(""));
  const pieces = await Promise.all(keys.map((key) => piecesBetween("companies", key)));
  const found = await load("companies", [...new Set(pieces.flat())]);
  return [...new Map(found.map((company) => [company.place, company])).values()].sort((one, other) => one.place - other.place);
}

// What was typed or pasted, without the quotes and stops around it.
function parsed(typed) {
  const link = typed.match(/https?:\/\/[^\s"<>“”]+/i)?.[0];
  const text = (link ?? typed).replace(/^[\s"'`“‘«<(\[]+|[\s"'`”’»>)\].,;:!?]+$/g, "");
  let url;
  if (link || /^[^\s/]+\.[^\s/]+(\/|$)/.test(text)) {
    try {
      url = new URL(link ? text : `https://${text}`);
    } catch {}
  }
  const host = url?.host.replace(/^www\./, "");
  return { text, url, host, isLink: !!link, isPage: !!url && (url.pathname !== "/" || queryOf(url).length > 0) };
}

// Lower is closer, and past EXACT a match is partial. An address matches by its host, never by a name inside it.
function closeness(company, { text, host, isLink, isPage }) {
  if (company.hosts.includes(host)) return 0;
  if (company.hosts.some((own) => host?.endsWith(`.${own}`))) return 1;
  const wanted = squashed(text);
  if (!wanted || isLink || isPage) return Infinity;
  const names = [company.name, ...company.products];
  const isNamed = (typed) => names.some((name) => squashed(name.replace(LEGAL_ENDING, "")) === squashed(typed));
  const plain = text.replace(LEGAL_ENDING, "");
  if (names.some((name) => squashed(name) === wanted)) return squashed(names[0]) === wanted ? 2 : 3;
  if (isNamed(plain) || isNamed(plain.replace(LOOSE_ENDING, ""))) return EXACT;
  if (company.hosts.some((own) => own.startsWith(text.toLowerCase()))) return 5;
  if (host) return Infinity;
  if (names.some((name) => squashed(name).startsWith(wanted))) return 5;
  if ([...wanted].length < 2) return Infinity;
  const words = ` ${wordsOf(text).join(" ")} `;
  return names.some((name) => squashed(name).includes(wanted) || words.includes(` ${wordsOf(name).join(" ")} `))
    ? 6 : Infinity;
}

// `sure` is the one company that is surely meant, if there is one.
function matching(companies, query) {
  const found = companies
    .map((company) => [closeness(company, query), company])
    .filter(([distance]) => distance < Infinity)
    .sort((one, other) => one[0] - other[0]);
  const isSure = found[0]?.[0] <= EXACT && found[0][0] !== found[1]?.[0];
  return { all: found.map(([, company]) => company), sure: isSure ? found[0][1] : undefined };
}

// `target` is where Enter leads. `isMissing` offers the ways to check for oneself.
async function lookUp(typed) {
  const query = parsed(typed);
  if (!query.text) return { items: [], status: "" };
  const { all, sure } = matching(await companiesLike(query.host ?? query.text), query);
  const items = all.slice(0, SUGGESTIONS).map((one) => linkItem(`${ROOT}${one.domain}/`, one.name, one.standing));
  if (all.length > SUGGESTIONS) {
    items.push(linkItem(`${ROOT}companies/?q=${encodeURIComponent(query.text)}`, `All ${counted(all.length, "company", "companies")}`, ""));
  }
  if (sure && query.isPage) {
    const { same, similar, itemFor } = await (await import("./pages.js")).atAddress(sure.domain, query.url);
    if (same) return { items: [itemFor(same), ...items], status: "This page was checked.", target: itemFor(same).firstChild.href };
    const status = `This page was not checked, though ${sure.name} is in the index.`;
    return { items: [...similar.slice(0, SUGGESTIONS).map(itemFor), ...items], status, isMissing: true };
  }
  const counts = all.length ? [counted(all.length, "company", "companies")] : [];
  if (!sure && !query.url && squashed(query.text).length > 2) {
    const { pages, isAll, itemFor } = await (await import("./pages.js")).withWords(query.text, all[0]?.domain);
    items.push(...pages.slice(0, SUGGESTIONS).map(itemFor));
    if (pages.length > SUGGESTIONS) items.push(moreItem(pages.slice(SUGGESTIONS), itemFor));
    if (pages.length) counts.push(`${isAll ? "" : "at least "}${counted(pages.length, "page")}`);
    else if (!isAll && !all.length) return { items, status: "Too many pages have those words. Add the company’s name." };
  }
  const status = counts.length ? `Found ${counts.join(" and ")}.` : "Not in this index. That says nothing about how fair it is.";
  return { items, status, target: sure && `${ROOT}${sure.domain}/`, isMissing: !sure };
}

function setUpLookup(form) {
  const [input, answer, list, status, help] =
    ["input", ".answer", "ul", "[role=status]", ".unlisted"].map((part) => form.querySelector(part));

  async function suggest() {
    const typed = input.value;
    const found = await lookUp(typed);
    if (typed !== input.value) return;
    list.replaceChildren(...found.items);
    answer.hidden = false;
    list.hidden = !found.items.length;
    status.textContent = found.status;
    help.hidden = !found.isMissing;
    return found.target;
  }

  input.addEventListener("input", () => suggest().catch(() => {}));
  form.addEventListener("submit", (event) => {
    if (!input.value.trim()) return;
    event.preventDefault();
    suggest().then((target) => target && location.assign(target), () => form.submit());
  });
  document.addEventListener("click", (event) => (answer.hidden = !form.contains(event.target)));
  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      input.focus();
      answer.hidden = true;
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a, button")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
}

// Sorting and filtering cover every company, so they first bring in the rows of the table's other pages.
let gathering;
function gather(table) {
  const { number, pages } = table.dataset;
  const rowsOn = async (at) => {
    if (at === Number(number)) return [...table.tBodies[0].rows];
    const address = new URL((number > 1 ? "../" : "./") + (at > 1 ? `${at}/` : ""), location);
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    const rows = [...page.querySelector(".directory").tBodies[0].rows];
    for (const link of page.querySelectorAll(".directory a")) link.href = new URL(link.getAttribute("href"), address);
    return rows;
  };
  return gathering ??= Promise.all(Array.from({ length: pages }, (_, at) => rowsOn(at + 1))).then((rows) => {
    table.tBodies[0].append(...rows.flat());
    for (const pager of document.querySelectorAll(".pager")) pager.hidden = true;
  }, (failure) => {
    gathering = undefined;
    throw failure;
  });
}

async function sortBy(table, heading) {
  await gather(table);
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
    heading.replaceChildren(element("button", { onclick: () => sortBy(table, heading) }, heading.textContent));
  }
}

// The form's values live in the address, so they survive Back and can be shared.
function setUpFilter(form, filter) {
  const given = new URLSearchParams(location.search);
  for (const field of form.elements) field.value = given.get(field.name) ?? "";
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    const query = String(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
    filter();
  });
  filter();
}

function setUpCompanyFilter(form) {
  const [table, status] = [document.querySelector(".directory"), form.querySelector("[role=status]")];

  async function filter() {
    if ([...new FormData(form).values()].some(Boolean)) await gather(table);
    const companies = [...table.tBodies[0].rows].map((row) => ({
      row,
      name: row.querySelector("a").textContent,
      hosts: row.dataset.names.split(" "),
      products: row.dataset.products?.split("|") ?? [],
    }));
    const query = parsed(form.elements.q.value);
    const category = form.elements.category?.value;
    const named = query.text ? matching(companies, query).all : companies;
    const shown = new Set(named.filter(({ row }) => !category || row.dataset.category === category));
    for (const company of companies) company.row.hidden = !shown.has(company);
    status.textContent = `${shown.size} of ${form.dataset.total} shown`;
  }

  setUpFilter(form, () => filter().catch(() => (status.textContent = "The list of companies could not be loaded.")));
}

// Results, changes and companies move between numbered pages, and results can go.
function followLink() {
  const moved = document.querySelector("a.moved");
  if (moved) return location.replace(moved.href + location.search + location.hash);
  const id = location.hash.slice(1), target = document.getElementById(id);
  const [gone, results, next] = [".gone", "link[rel=index]", ".pager [rel=next]"].map((part) => document.querySelector(part));
  const part = [...document.querySelectorAll(".parts a")].findLast((link, at) => !at || link.textContent <= id);
  if (target?.matches(".signposts li")) location.replace(target.querySelector("a").href);
  else if (target?.matches(".result")) target.querySelector("details")?.setAttribute("open", "");
  else if (target) return;
  else if (id.startsWith("p-") && part && !part.matches("[aria-current]")) location.replace(part.href + location.hash);
  else if (id.startsWith("p-") && gone) gone.hidden = false;
  else if (id.startsWith("p-") && results) location.replace(results.href + location.hash);
  else if (/^(run|correction)-|\./.test(id) && next) location.replace(next.href + location.hash);
}

// On the 404 page: a path that names a company by an alias or another of its hosts.
async function followAlias() {
  const path = location.pathname.slice(new URL(ROOT).pathname.length);
  const companies = await companiesLike(...path.split("/").map((part) => part.replace(/^www\./i, "")));
  const proper = path.split("/").map((part) => {
    const host = part.toLowerCase().replace(/^www\./, "");
    const owner = companies.find(({ domain }) => domain === host) ?? companies.find(({ hosts }) => hosts.includes(host));
    return owner?.domain ?? part;
  }).join("/");
  if (proper !== path) location.replace(ROOT + proper + location.search + location.hash);
}

document.querySelectorAll(".lookup").forEach(setUpLookup);
document.querySelectorAll(".directory").forEach(setUpSorting);
document.querySelectorAll(".filters:not([data-domain])").forEach(setUpCompanyFilter);
document.querySelectorAll(".filters[data-domain]").forEach(async (form) => (await import("./pages.js")).setUpPageFilter(form));
if (document.querySelector(".not-found")) followAlias().catch(() => {});
addEventListener("hashchange", followLink);
followLink();
