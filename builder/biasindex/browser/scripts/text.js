// The page's text, as sentences that have or have not been seen. Shadow roots count as they are drawn.

const NO_TEXT = new Set(["head", "script", "style", "noscript", "template", "svg", "select", "textarea", "iframe"]);
const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const sentencesByNode = new WeakMap();

function childrenOf(node) {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return assigned.length ? assigned : (node.shadowRoot ?? node).childNodes;
}

function* ancestorsOf(node) {
  while ((node = node.assignedSlot ?? node.parentElement ?? node.parentNode?.host)) yield node;
}

function* nodesIn(root) {
  const stack = [root];
  while (stack.length) {
    const node = stack.pop();
    yield node;
    const children = NO_TEXT.has(node.localName) ? [] : childrenOf(node);
    for (let index = children.length; index--; ) stack.push(children[index]);
  }
}

function sentencesOf(node) {
  if (sentencesByNode.get(node)?.data !== node.data) {
    const sentences = [...segmenter.segment(node.data)].map(({ segment, index }) => ({
      node,
      text: segment,
      start: index,
      seen: false,
    }));
    sentencesByNode.set(node, { data: node.data, sentences });
  }
  return sentencesByNode.get(node).sentences;
}

function sentencesIn(root) {
  const nodes = [...nodesIn(root)].filter((node) => node instanceof Text);
  return nodes.flatMap(sentencesOf).filter((sentence) => sentence.text.trim());
}

function rangeOf({ node, text, start }) {
  const range = new Range();
  range.setStart(node, Math.min(node.length, start + text.length - text.trimStart().length));
  range.setEnd(node, Math.min(node.length, start + text.trimEnd().length));
  return range;
}

function linesOf(sentence) {
  return [...rangeOf(sentence).getClientRects()].filter((line) => line.width && line.height);
}

// The nearest element round a node that is drawn as a box.
function boxOf(node) {
  for (const element of ancestorsOf(node)) if (getComputedStyle(element).display !== "contents") return element;
  return document.documentElement;
}

function opacityOf(element) {
  return [element, ...ancestorsOf(element)].reduce((product, each) => product * getComputedStyle(each).opacity, 1);
}

function textLength() {
  return sentencesIn(document.documentElement).reduce((total, { text }) => total + text.length, 0);
}

function isLoaded() {
  return document.readyState === "complete";
}
