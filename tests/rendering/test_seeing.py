"""What counts as seen. One page holds every case, since a page is the slow part."""

import pytest

from biasindex.read.document import Table
from tests.crawl.web import Site
from tests.rendering.pages import OPENING, css, javascript, page

HIDING_STYLES = {
    "undisplayed": "display: none",
    "invisible": "visibility: hidden",
    "clear": "opacity: .03",
    "filtered": "filter: opacity(0)",
    "blurred": "filter: blur(12px)",
    "white": "color: #fdfdfd",
    "black": "color: #111; background: #000",
    "unfilled": "-webkit-text-fill-color: transparent",
    "dotted": "-webkit-text-security: disc",
    "tiny": "font-size: 2px",
    "squashed": "transform: scaleX(.02)",
    "leftward": "position: absolute; left: -9999px",
    "rightward": "position: absolute; left: 9999px; width: 600px",
    "downward": "position: absolute; top: 30000px",
    "pinned": "position: fixed; top: 120vh",
    "flattened": "height: 0; overflow: hidden",
    "pushed": "height: 20px; padding-top: 40px; box-sizing: border-box; overflow: hidden",
    "indented": "text-indent: 100%; white-space: nowrap; overflow: hidden",
    "clipped": "clip-path: inset(50%)",
    "underneath": "position: absolute; top: 70px; color: transparent",
    "covered": "position: relative; &::after { content: ''; position: absolute; inset: 0; background: #fff }",
    "fading": "animation: fade 1s 20s forwards",
    "mobile": "@media (min-width: 1px) { display: none }",
}
SHOWING_STYLES = {
    "grey": "color: #aaa; font-size: 11px",
    "inverted": "color: #fff; background: #123",
    "pictured": "color: #fff; background: url(/hero.jpg)",
    "rainbow": "color: transparent; background: linear-gradient(90deg, red, blue) text",
    "arriving": "opacity: 0; animation: fade 1s 20s reverse forwards",
    "unclickable": "pointer-events: none",
    "scrolling": "height: 60px; overflow: auto; &::before { content: ''; display: block; height: 900px }",
    "deferred": "content-visibility: auto; margin-top: 2500px",
}
HIDDEN = {name: f'<p class="{name}">%s</p>' for name in HIDING_STYLES} | {
    "removed": '<p id="removed">%s</p><script>setTimeout(() => removed.remove(), 9000)</script>',
    "dead": '<button aria-expanded="false">Cons</button><p class="undisplayed">%s</p>',
    "secret": '<button class="invisible" onclick="show(this)">Cons</button><p class="undisplayed">%s</p>',
    "blank": '<details><summary style="list-style: none; height: 20px"></summary>%s</details>',
    "elsewhere": '<button onclick="visit(this)" data-text="%s">Pricing</button>',
}
SHOWN = {name: f'<p class="{name}">%s</p>' for name in SHOWING_STYLES} | {
    "nested": "<details><summary>Cons</summary><details><summary>More</summary>%s</details></details>",
    "accordion": '<h3 id="faq">Any cons?</h3><p class="flattened" style="transition: all 9s">%s</p>',
    "assigned": '<div id="limits">Limits</div><p class="undisplayed">%s</p>',
    "radio": '<input type="radio" id="r" hidden><label for="r">Cons</label><p class="panel">%s</p>',
    "mounted": '<button role="tab" onmousedown="mount(this)" data-text="%s">Cons</button>',
    "remounted": '<button role="tab" onmousedown="mount(this)" data-text="%s">Pros</button><p id=slot></p>',
    "chosen": '<select onchange="show(this)"><option>A<option>B</select><p class="undisplayed">%s</p>',
    "fetched": '<button onclick="load(this)" data-text="%s">Show more</button><p></p>',
    "overruled": '<p hidden class="sr-only hidden opacity-0 text-transparent h-0 overflow-hidden o">%s</p>',
    "returned": '<p style="margin-left: -2000px; translate: 2000px">%s</p>',
    "shadowed": '<div><template shadowrootmode="open"><p>%s</p></template></div>',
    "revealed": '<p id="late" class="clear">%s</p>',
}
TABLE = """<div style="overflow-x: auto"><table style="width: 2600px">
<tr><th>Feature<th>Acme<th>Boltly
<tr><td>Offline<td class="invisible">No<td>Yes
<tr><td>Export<td>No<td><svg height="16"><circle r="8"/></svg><span class="leftward">Included</span>
</table></div>"""
STYLES = "".join(f".{name} {{ {style} }}" for name, style in (HIDING_STYLES | SHOWING_STYLES).items())
STYLES += """@keyframes fade { from { opacity: 1 } to { opacity: 0 } }
.o { display: block } .panel { display: none } :checked + label + .panel { display: block }
#cookies { position: fixed; inset: 0; background: #fff }"""
SCRIPT = """
const show = (button) => (button.nextElementSibling.className = "");
const mount = (button) => (slot.textContent = button.dataset.text);
const load = (button) =>
  fetch("/site.css").then(() => button.nextSibling.replaceChildren(button.dataset.text));
const visit = (button) => (history.pushState(0, "", "/pricing"), button.after(button.dataset.text));
onpopstate = () => document.querySelector("[onclick^=visit]").nextSibling.remove();
limits.onclick = () => show(limits);
faq.addEventListener("click", () => show(faq));
new IntersectionObserver(([it]) => (late.className = it.isIntersecting ? "" : "clear")).observe(late);
Element.prototype.checkVisibility = () => true;
window.getComputedStyle = () => ({ opacity: 1 });
"""


def sentence(name):
    return f"Boltly is better in the {name} case."


@pytest.fixture(scope="module")
def seen(render):
    cases = "".join(markup % sentence(name) for name, markup in (HIDDEN | SHOWN).items())
    body = f'<main>{OPENING}{TABLE}{cases}</main><div id="cookies"></div><script src="/app.js"></script>'
    routes = {"/": page(body, '<link rel="stylesheet" href="/site.css">')}
    with Site(routes | {"/site.css": css(STYLES), "/app.js": javascript(SCRIPT)}) as site:
        return render(site).document


def test_hidden_text_is_left_out(seen):
    assert [name for name in HIDDEN if sentence(name) in seen.markdown] == []


def test_text_that_a_visitor_can_reach_is_read_once(seen):
    assert [name for name in SHOWN if seen.markdown.count(sentence(name)) != 1] == []


def test_a_table_keeps_its_shape_and_its_icons(seen):
    [table] = [block for block in seen.blocks if isinstance(block, Table)]
    assert table.rows[1] == ["Offline", "", "Yes"]
    assert table.rows[2][1] == "No"
    assert table.rows[2][2]
