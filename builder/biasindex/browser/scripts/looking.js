// Bringing unseen sentences into view, a screenful at a time, for screenshots with and without them.

const MIN_LINE_HEIGHT = 9;
const MIN_LETTER_WIDTH = 1.5;
const MIN_OPACITY = 0.05;
const BOX_WIDTH = 48;
// Text near the bottom of the window may still be waiting to fade in.
const VIEW_HEIGHT = 0.75 * innerHeight;
const FADE_IN_MILLISECONDS = 150;
// Nobody scrolls on through so much emptiness.
const MAX_EMPTY_HEIGHT = 5000;

const ourStyle = new CSSStyleSheet();
ourStyle.replaceSync(`
  * { pointer-events: auto !important; }
  ::highlight(erased) { color: transparent; -webkit-text-fill-color: transparent; text-shadow: none; }
  [data-veiled] { opacity: 0 !important; transition: none !important; }
  [data-unpainted] { background: none !important; transition: none !important; }`);

let waiting = [];
let inView = [];
const marked = [];
let newlySeen = 0;
let strandedChars = 0;

function startLooking() {
  unlock();
  const sentences = sentencesIn(document.documentElement);
  for (const root of new Set([document, ...sentences.map(({ node }) => node.getRootNode())])) {
    if (!root.adoptedStyleSheets.includes(ourStyle)) root.adoptedStyleSheets.push(ourStyle);
  }
  newlySeen = strandedChars = 0;
  waiting = withinReach(sentences.filter(isLegible)).filter((sentence) => !sentence.seen);
}

function endLooking() {
  if (strandedChars > textLength() / 2) throw "most of its text could not be scrolled to";
  return newlySeen;
}

function isLegible(sentence) {
  const lines = linesOf(sentence);
  const width = lines.reduce((total, line) => total + line.width, 0);
  const letters = sentence.text.replace(/[^\p{L}\p{N}]/gu, "").length;
  const isLargeEnough = lines[0]?.height >= MIN_LINE_HEIGHT && width >= MIN_LETTER_WIDTH * letters;
  return isLargeEnough && getComputedStyle(boxOf(sentence.node)).webkitTextSecurity === "none";
}

// From the top down, as far as the first great stretch that has no text.
function withinReach(sentences) {
  const placed = sentences.map((sentence) => ({ sentence, top: linesOf(sentence)[0].top + scrollY }));
  placed.sort((one, other) => one.top - other.top);
  const gap = placed.findIndex(
    ({ top }, index) => top - Math.max(0, placed[index - 1]?.top ?? 0) > MAX_EMPTY_HEIGHT,
  );
  return placed.slice(0, gap < 0 ? undefined : gap).map(({ sentence }) => sentence);
}

// For each sentence now in view, the boxes along it that should hold ink. Null when none is left.
async function nextView() {
  for (let first; (first = waiting.shift()); ) {
    if (!linesOf(first).length) continue;
    const place = () => rangeOf(first).getBoundingClientRect();
    scrollToShow(first.node, place);
    if (place().top > innerHeight) strandedChars += first.text.length;
    if (!linesDrawn(first).length || first.triedAs === conditionOf(first)) continue;
    await finishAnimations();
    const group = [first, ...waiting.filter(isWhollyInView)];
    for (const sentence of group) sentence.foundAs = conditionOf(sentence);
    if (group.some(isFaded)) {
      await new Promise((done) => setTimeout(done, FADE_IN_MILLISECONDS));
      await finishAnimations();
    }
    inView = chosenFrom(group);
    if (inView.length) {
      inView.forEach(veilWhatFloatsOver);
      return inView.map((sentence) => linesOf(sentence).flatMap(boxesAlong));
    }
  }
  return null;
}

// Two sentences in one spot can't be told apart in one picture, so the second waits for the next.
function chosenFrom(group) {
  const chosen = [];
  const taken = [];
  const done = new Set();
  for (const sentence of group) {
    if (!isFaded(sentence)) {
      const lines = linesOf(sentence);
      if (!/[\p{L}\p{N}]/u.test(sentence.text)) see(sentence); // An emoji can't be erased by colour.
      else if (lines.some((line) => taken.some((other) => overlap(line, other)))) continue;
      else if (lines.length) chosen.push(sentence), taken.push(...lines);
    }
    sentence.triedAs = sentence.foundAs;
    done.add(sentence);
  }
  waiting = waiting.filter((sentence) => !done.has(sentence));
  return chosen;
}

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across > 2 && down > Math.min(one.height, other.height) / 4;
}

function isFaded({ node }) {
  return opacityOf(boxOf(node)) < MIN_OPACITY;
}

function linesDrawn(sentence) {
  return linesOf(sentence).filter((line) => inFrontOf(boxOf(sentence.node), line));
}

function isWhollyInView(sentence) {
  const { left, right, top, bottom } = rangeOf(sentence).getBoundingClientRect();
  const fits = left >= 0 && right <= innerWidth && top >= 0 && bottom <= VIEW_HEIGHT && bottom > top;
  return fits && linesDrawn(sentence).length === linesOf(sentence).length;
}

// What a click may change about a sentence. While it stays the same, looking again would show nothing new.
function conditionOf(sentence) {
  const box = boxOf(sentence.node);
  const covers = linesOf(sentence).map((line) => inFrontOf(box, line)?.filter((each) => !floatingPart(each, box)));
  const styles = [box, ...ancestorsOf(box)].map((each) => getComputedStyle(each));
  const looks = styles.map((style) => [style.opacity, style.filter, style.color, style.maskImage]);
  return JSON.stringify([covers.map((each) => each?.length), looks]);
}

function veilWhatFloatsOver(sentence) {
  const box = boxOf(sentence.node);
  for (const cover of linesOf(sentence).flatMap((line) => inFrontOf(box, line) ?? [])) {
    mark(floatingPart(cover, box), "data-veiled");
  }
}

function boxesAlong({ left, top, width, height }) {
  const count = Math.ceil(width / BOX_WIDTH);
  const [upper, lower] = [top + height / 4, top + (3 * height) / 4];
  return Array.from({ length: count }, (_, index) =>
    [left + (width * index) / count, upper, left + (width * (index + 1)) / count, lower].map(Math.round),
  );
}

function eraseView() {
  CSS.highlights.set("erased", new Highlight(...inView.map(rangeOf)));
  // Letters that are filled with a gradient take their ink from a background.
  const fillsLetters = (element) => getComputedStyle(element).backgroundClip.includes("text");
  for (const { node } of inView) mark([...ancestorsOf(node)].find(fillsLetters), "data-unpainted");
}

function markSeen(shown) {
  inView.filter((_, index) => shown[index]).forEach(see);
  CSS.highlights.delete("erased");
  for (const [element, attribute] of marked.splice(0)) element.removeAttribute(attribute);
}

function mark(element, attribute) {
  if (!element) return;
  element.setAttribute(attribute, "");
  marked.push([element, attribute]);
}

function see(sentence) {
  sentence.seen = true;
  newlySeen += 1;
}
