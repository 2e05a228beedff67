// Finding pages in the pieces under search/. site.js loads this when it is needed, and lends it its helpers.
const MOST_PIECES = 8, MATCHES_SHOWN = 100;

const decoded = (text) => {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
};
const wordsOfPage = (page) => wordsOf(`${page.title ?? ""} ${decoded(page.url)}`);
const hasWords = (own, wanted, whole) =>
  wanted.every((word, at) => whole || at < wanted.length - 1 ? own.includes(word) : own.some((each) => each.startsWith(word)));

function itemFor(page) {
  const count = (letter) => page.answers.split(letter).length - 1;
  const note = !page.answers ? "Not scored" : counted(count("y"), "red flag") + (count("u") ? `, ${count("u")} unclear` : "");
  return linkItem(`${ROOT}${page.domain}/results/#${page.id}`, page.title || page.url.replace(/^\w+:\/\/(www\.)?/, ""), note);
}

// The pieces of pages that hold every word. The last word may be unfinished, unless `whole`.
async function piecesWith(words, whole) {
  const sets = await Promise.all(words.map(async (word, at) => {
    const high = whole || at < words.length - 1 ? word : `${word}\uffff`;
    const entries = await load("words", (await piecesBetween("words", word, high)).slice(0, MOST_PIECES));
    return new Set(entries.filter(([each]) => each >= word && each <= high).flatMap(([, pieces]) => pieces));
  }));
  return [...sets[0]].filter((piece) => sets.every((set) => set.has(piece))).sort((one, other) => one - other);
}

function addressParts(url) {
  const query = queryOf(url);
  // A pasted link has lost any closing stop or bracket.
  const path = decoded(url.pathname).replace(/(\/index\.html?)?[/.)]*$/, "");
  return { path: path.toLowerCase(), whole: url.host.replace(/^www\./, "") + path + JSON.stringify(query) };
}

// `similar` pages differ in host, query or capitals, so they may be other pages.
export async function atAddress(domain, url) {
  const wanted = addressParts(url), words = wordsOf(wanted.path);
  let pieces = await piecesBetween("pages", domain);
  if (pieces.length > MOST_PIECES && words.length) {
    pieces = (await piecesWith(words, true)).filter((piece) => pieces.includes(piece));
  }
  const has = (part) => (page) =>
    [page.url, page.final_url].some((own) => own && addressParts(new URL(own))[part] === wanted[part]);
  const similar = (await load("pages", pieces)).filter((page) => page.domain === domain && has("path")(page));
  const same = similar.find((page) => page.url === url.href) ?? similar.find(has("whole"));
  return { same, similar, itemFor };
}

// Pages whose title or address has the words, those with the very phrase in their title first.
export async function withWords(text, likelyDomain) {
  const words = wordsOf(text), pieces = await piecesWith(words);
  const likely = likelyDomain ? await piecesBetween("pages", likelyDomain) : [];
  pieces.sort((one, other) => likely.includes(other) - likely.includes(one));
  const pages = (await load("pages", pieces.slice(0, MOST_PIECES))).filter((page) => hasWords(wordsOfPage(page), words));
  const hasPhrase = (page) => squashed(page.title ?? page.url).includes(words.join(""));
  pages.sort((one, other) => hasPhrase(other) - hasPhrase(one));
  return { pages, isAll: pieces.length <= MOST_PIECES, itemFor };
}

function filtered(pages, { rival, question, words }) {
  // An imported or unscored page names no rivals, so its title and address stand in.
  const about = (whole) => pages.filter((page) =>
    (page.rivals?.map(wordsOf) ?? [wordsOfPage(page)]).some((name) => hasWords(name, wordsOf(rival), whole)));
  const named = about(true);
  return (named.length ? named : about(false)).filter((page) =>
    (!question || (question === "first" ? page.first : page.answers?.[question - 1] === "y"))
    && hasWords(wordsOfPage(page), wordsOf(parsed(words).text)));
}

export function setUpPageFilter(form) {
  const { domain } = form.dataset, status = form.querySelector("[role=status]");
  const [matches, unfiltered] = [".matches", ".unfiltered"].map((part) => document.querySelector(part));
  const values = () => Object.fromEntries(new FormData(form));

  function show(pages, most) {
    matches.replaceChildren(...pages.slice(0, most).map(itemFor));
    if (pages.length > most) {
      matches.append(element("li", {}, element("button", { onclick: () => show(pages, Infinity) }, `Show all ${pages.length}`)));
    }
  }

  async function filter() {
    const isSet = () => Object.values(values()).some((value) => value.trim());
    const own = isSet() ? (await load("pages", await piecesBetween("pages", domain))).filter((page) => page.domain === domain) : [];
    if (isSet() && !own.length) return;
    const pages = filtered(own, values());
    unfiltered.hidden = isSet();
    matches.hidden = !isSet();
    status.textContent = isSet() ? `${pages.length.toLocaleString("en")} of ${counted(own.length, "page")}` : "";
    show(pages, MATCHES_SHOWN);
  }

  setUpFilter(form, () => filter().catch(() => (status.textContent = "The list of pages could not be loaded.")));
  if (location.hash === "#find") form.scrollIntoView();
}
