// Opening tabs, accordions and "show more", one click at a time.

const OPENERS = "summary, [role=tab], [aria-expanded], [aria-controls]";
const CLICKABLE = `${OPENERS}, button, label, a, select, dt, input:is([type=checkbox], [type=radio], [type=button]),
  [role=button], [onclick], [data-takes-clicks], [tabindex='0'], [data-tab], [data-toggle], [data-bs-toggle],
  [class*=question], [class*=toggle], [class*=trigger], :is([class*=accordion], [class*=faq]) :is(h2, h3, h4, h5)`;
const NOT_TO_CLICK = `:disabled, details[open] > summary, [aria-expanded=true], [aria-selected=true],
  form button:not([type=button], [aria-expanded], [role=tab])`;
const LINKS = "a[href]:not([href=''], [href^='#'], [href^='javascript:' i], [role=tab])";
const MENUS = ":is(nav, header, footer):not(main *, article *, section *)";
const TAB_BARS = "[role=tablist], [class*=tabs], [class*=pills]";
const GOES_ON = /\b(next|more)\b|[›→>»]/i;
const MAX_CLICKS_EACH = 12;
const MIN_CONTROL_SIZE = 8;
const MAX_CONTROL_HEIGHT = 600;

const clicksOn = new WeakMap();
const toClick = [];
let lastClicked = null;
let beforeClick = null;

// What the last click uncovered comes first, before another click closes it again.
async function clickNext() {
  if (newlySeen && lastClicked && goesOn(lastClicked)) toClick.unshift(lastClicked);
  const found = [...nodesIn(document.documentElement)].filter(
    (node) => node instanceof Element && !clicksOn.has(node) && isControl(node) && canBeClicked(node),
  );
  found.forEach((control) => clicksOn.set(control, 0));
  toClick.unshift(...found.sort((one, other) => other.matches(OPENERS) - one.matches(OPENERS)));
  while ((lastClicked = toClick.shift())) {
    if (lastClicked.isConnected && !lastClicked.matches(NOT_TO_CLICK)) {
      newlySeen = 0;
      beforeClick = { path: location.pathname, index: navigation.currentEntry.index };
      clicksOn.set(lastClicked, clicksOn.get(lastClicked) + 1);
      click(lastClicked);
      await finishAnimations();
      return true;
    }
  }
  return false;
}

// A click that led to another page of the site is undone, and says so. Some tabs only rename the page.
async function comeBack() {
  await finishAnimations();
  const steps = navigation.currentEntry.index - beforeClick.index;
  if (steps < 1 || location.pathname === beforeClick.path) return false;
  const returned = new Promise((done) => addEventListener("popstate", done, { once: true }));
  history.go(-steps);
  await returned;
  await finishAnimations();
  return true;
}

// As a carousel's arrow or a list of rivals does, where a second click shows something else again.
function goesOn(control) {
  const name = `${control.textContent.slice(0, 40)} ${control.ariaLabel} ${control.getAttribute("class")}`;
  return clicksOn.get(control) < MAX_CLICKS_EACH && (control.matches("select") || GOES_ON.test(name));
}

function isControl(element) {
  if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(LINKS)) return false;
  if (element.closest(MENUS) && !element.closest(TAB_BARS)) return false;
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
  if (![control, ...control.querySelectorAll("*")].some(drawsSomething)) return false;
  scrollToShow(control, place);
  return inFrontOf(control, place()) !== null;
}

function drawsSomething(element) {
  const { backgroundColor, backgroundImage, borderStyle, listStyleType } = getComputedStyle(element);
  return (
    element.matches(`${ICONS}, input, select`) ||
    backgroundColor !== "rgba(0, 0, 0, 0)" ||
    backgroundImage !== "none" ||
    borderStyle !== "none" ||
    listStyleType.startsWith("disclosure") ||
    ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none")
  );
}

function click(control) {
  control.focus({ preventScroll: true });
  if (control.matches("select")) {
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    return;
  }
  const event = { bubbles: true, cancelable: true, composed: true, pointerType: "mouse", isPrimary: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    control.dispatchEvent(new PointerEvent(type, event));
  }
}
