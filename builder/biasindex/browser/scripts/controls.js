// Opening tabs, accordions and "show more", one click at a time.

const OPENERS = "summary, [role=tab], [aria-expanded], [aria-controls]";
const CLICKABLE = `${OPENERS}, button, label, a, [role=button], [onclick], [data-takes-clicks],
  input:is([type=checkbox], [type=radio], [type=button])`;
const NOT_TO_CLICK = `:disabled, details[open] > summary, [aria-expanded=true], [aria-selected=true],
  form button:not([type=button], [aria-expanded], [role=tab])`;
const LINKS = "a[href]:not([href=''], [href^='#'], [href^='javascript:' i], [role=tab])";
const MENUS = ":is(nav, header, footer):not(main *, article *, section *, [role=tablist], [class*=tab], [class*=pill])";
const GOES_ON = /\b(next|more)\b|[›→>»]/i;
const MIN_CONTROL_SIZE = 8;
const MAX_CONTROL_HEIGHT = 600;

const noticed = new WeakSet();
const toClick = [];
let lastClicked = null;
let pathBeforeClick = "";

// What the last click uncovered comes first, before another click closes it again.
async function clickNext() {
  if (newlySeen && lastClicked && GOES_ON.test(nameOf(lastClicked))) toClick.unshift(lastClicked);
  const found = [...nodesIn(document.documentElement)].filter(
    (node) => node instanceof Element && !noticed.has(node) && isControl(node) && canBeClicked(node),
  );
  found.forEach((control) => noticed.add(control));
  toClick.unshift(...found.sort((one, other) => other.matches(OPENERS) - one.matches(OPENERS)));
  while ((lastClicked = toClick.shift())) {
    if (lastClicked.isConnected && !lastClicked.matches(NOT_TO_CLICK)) {
      newlySeen = 0;
      pathBeforeClick = location.pathname;
      click(lastClicked);
      await finishAnimations();
      return true;
    }
  }
  return false;
}

// A click that led to another page of the site is undone, and says so.
async function comeBack() {
  await finishAnimations();
  if (location.pathname === pathBeforeClick) return false;
  const returned = new Promise((done) => addEventListener("popstate", done, { once: true }));
  if (!navigation.canGoBack || !navigation.entries().some(({ url }) => new URL(url).pathname === pathBeforeClick)) {
    return false; // It only renamed this page, as some tabs do.
  }
  history.back();
  await returned;
  await finishAnimations();
  return true;
}

function nameOf(control) {
  return `${control.textContent.slice(0, 40)} ${control.ariaLabel} ${control.getAttribute("class")}`;
}

function isControl(element) {
  if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(LINKS)) return false;
  if (element.closest(MENUS) && !element.closest("[role=tablist], [class*=tabs]")) return false;
  const points = (each) => getComputedStyle(each).cursor === "pointer";
  return element.matches(CLICKABLE) || (points(element) && !points(boxOf(element)));
}

// Only by someone who can see it.
function canBeClicked(control) {
  const place = () => control.getClientRects()[0] ?? new DOMRect();
  const { width, height } = place();
  if (Math.min(width, height) < MIN_CONTROL_SIZE || height > MAX_CONTROL_HEIGHT) return false;
  const words = sentencesIn(control).filter(isLegible);
  if (words.some((sentence) => sentence.seen)) return true;
  if (words.some((sentence) => sentence.triedAs) || opacityOf(control) < MIN_OPACITY) return false;
  scrollToShow(control, place);
  return inFrontOf(control, place()) !== null;
}

function click(control) {
  const event = { bubbles: true, cancelable: true, composed: true, pointerType: "mouse", isPrimary: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new PointerEvent(type, event));
  }
}
