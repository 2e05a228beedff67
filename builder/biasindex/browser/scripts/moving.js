// Scrolling as far as a visitor could, and finding what lies at a spot.

// Room for a header that sticks to the top.
const TOP_MARGIN = 300;
const MAX_SCREENS = 60;

const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

async function finishAnimations() {
  await nextFrame();
  for (const animation of document.getAnimations()) {
    try {
      animation.finish();
    } catch {
      animation.pause(); // It is endless, or follows the scroll.
    }
  }
}

// Lets a page draw what waits to be scrolled to. Says whether there was anywhere to go.
async function scrollThrough() {
  let screen = 0;
  while (++screen < MAX_SCREENS && screen * innerHeight < document.documentElement.scrollHeight) {
    scrollTo({ top: screen * innerHeight, behavior: "instant" });
    await nextFrame();
  }
  return screen > 1;
}

// A box that hides its overflow can be scrolled by a script, but not by a visitor. The body is an
// exception, since a cookie notice locks it only until it is answered.
function scrollToShow(node, place) {
  for (const box of ancestorsOf(node)) {
    if (box === document.scrollingElement) break;
    const { overflowX, overflowY } = getComputedStyle(box);
    const across = /auto|scroll/.test(overflowX) && box !== document.body;
    const down = /auto|scroll/.test(overflowY) || box === document.body;
    if (!across && !down) continue;
    const frame = box.getBoundingClientRect();
    const target = place();
    const isBeside = across && (target.left < frame.left || target.right > frame.right);
    box.scrollBy({
      // To the right edge, since a table's first column may stick to the left one.
      left: isBeside ? Math.min(target.left - frame.left, target.right - frame.right) : 0,
      top: down ? target.top - frame.top - Math.min(TOP_MARGIN, frame.height / 4) : 0,
      behavior: "instant",
    });
  }
  scrollTo({ left: 0, top: scrollY + place().top - TOP_MARGIN, behavior: "instant" });
}

// The elements in front of `element` at the middle of `area`, or null if it isn't drawn there.
function inFrontOf(element, area) {
  const stack = element.getRootNode().elementsFromPoint(area.left + area.width / 2, area.top + area.height / 2);
  const index = stack.findIndex((each) => element.contains(each));
  return index < 0 ? null : stack.slice(0, index);
}

// The banner, bar or pop-up that `cover` is part of, which a visitor would close or scroll away from.
function floatingPart(cover, covered) {
  const floats = (each) =>
    getComputedStyle(each).position === "fixed" && !each.offsetParent && !each.contains(covered);
  return [cover, ...ancestorsOf(cover)].findLast(floats);
}

// Undoes what a pop-up does to the page behind it.
function unlock() {
  for (const dialog of document.querySelectorAll("dialog:modal")) dialog.close();
  for (const element of document.querySelectorAll("[inert]")) element.inert = false;
  const body = document.body;
  if (body && getComputedStyle(body).position === "fixed") body.style.setProperty("position", "static", "important");
}
