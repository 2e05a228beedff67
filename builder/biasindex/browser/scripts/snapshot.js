// The page as plain HTML, without the text that has not been seen.

const LEFT_OUT = "script, style, link, noscript, template, iframe, meta[http-equiv], meta[charset]";
const ICONS = "svg, img, i, [class*=icon], [class*=symbol], [class*=emoji], [role=img]";
const PLAINLY_SHOWN = `display:block; visibility:visible; opacity:1; position:static; clip:auto; clip-path:none;
  overflow:visible; transform:none; font-size:1em; color:black; background-color:white; text-indent:0;`
  .replaceAll(";", "!important;");
const SHAPING = ["grid-template-columns", "vertical-align"];
const MAX_LABEL_CHARS = 30;
const MAX_SNAPSHOT_CHARS = 11 * 2 ** 20;

const blank = document.implementation.createHTMLDocument();
const linksMet = new Set();

function links() {
  return [...linksMet].join("").slice(0, MAX_SNAPSHOT_CHARS).toWellFormed();
}

function snapshot() {
  for (const link of document.querySelectorAll("a[href], link[rel=canonical], link[hreflang]")) {
    linksMet.add(blank.importNode(link, false).outerHTML);
  }
  const root = blank.importNode(document.documentElement, false);
  root.append(blank.importNode(document.head ?? blank.head, true));
  if (document.body) root.append(copyOf(document.body).copy);
  for (const element of root.querySelectorAll(LEFT_OUT)) element.remove();
  return `<!doctype html>${root.outerHTML}`.slice(0, MAX_SNAPSHOT_CHARS).toWellFormed();
}

// An element is kept if it is drawn, or holds text that was seen.
function copyOf(element) {
  const isWhole = NO_TEXT.has(element.localName);
  const copy = blank.importNode(element, isWhole);
  let wasSeen = false;
  for (const child of isWhole ? [] : childrenOf(element)) {
    if (child instanceof Text) {
      const kept = sentencesOf(child).filter((each) => each.seen || !each.text.trim() || labelsAnIcon(child));
      copy.append(kept.map(({ text }) => text).join(""));
      wasSeen ||= kept.some(({ seen }) => seen);
    } else if (child instanceof Element) {
      const inner = copyOf(child);
      // A cell keeps its place, so that the next stays in its column.
      if (inner.isKept || child.matches("td, th, br")) copy.append(inner.copy);
      wasSeen ||= inner.wasSeen;
    }
  }
  if (wasSeen) vouchFor(copy, element);
  const isKept = wasSeen || isDrawn(element) || (copy.children.length > 0 && isOnlyAWrapper(element));
  return { copy, wasSeen, isKept };
}

// The reader guesses what is hidden or struck out from attributes and class names. Here we know.
function vouchFor(copy, element) {
  copy.removeAttribute("hidden");
  if (copy.matches("[class], [style]")) {
    const shaping = SHAPING.map((name) => [name, element.style?.getPropertyValue(name)]).filter(([, value]) => value);
    copy.setAttribute("style", shaping.map(([name, value]) => `${name}:${value};`).join("") + PLAINLY_SHOWN);
  }
  if (getComputedStyle(element).textDecorationLine.includes("line-through")) {
    copy.setAttribute("style", "text-decoration: line-through");
  }
}

function isDrawn(element) {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

function isOnlyAWrapper(element) {
  return getComputedStyle(element).display === "contents";
}

// As "Included" does, written for screen readers beside a tick that is alone in its box.
function labelsAnIcon(node) {
  if (node.data.trim().length > MAX_LABEL_CHARS) return false;
  const [holder, outer] = ancestorsOf(node);
  return [holder, outer].some(
    (box) =>
      box &&
      [box, ...box.children].some((each) => each.matches(ICONS) && isDrawn(each)) &&
      sentencesIn(box).every((each) => each.node === node || !/[\p{L}\p{N}]/u.test(each.text)),
  );
}
