import pytest

from tests.read.pages import CONCESSION, article, markdown, read, rows

HIDING_STYLES = [
    "display:none",
    "color: red; DISPLAY : None !important",
    "visibility:hidden",
    "opacity:0",
    "opacity: 0.01",
    "position:absolute;left:-9999px",
    "position:fixed;top:-200em",
    "position:absolute;left:99999px",
    "margin-left:-5000px",
    "text-indent:-9999px",
    "transform:translateX(-9999px)",
    "transform:scale(0)",
    "height:0;overflow:hidden",
    "max-height:0px;overflow:hidden",
    "width:1px;height:1px;overflow:hidden",
    "position:absolute;clip:rect(0 0 0 0)",
    "clip-path:inset(50%)",
    "font-size:0",
    "font-size:1px",
    "font-size:.01em",
    "font:0/0 a",
    "color:transparent",
    "color:rgba(0, 0, 0, 0)",
    "text-decoration: red line-through",
    "display:/* */none",
    "position:fixed;top:-100vh",
    "position:absolute;inset:-9999px auto auto -9999px",
    "transform:translateX(200vw)",
    "transform:scale(0.0, 0)",
    "filter:opacity(0)",
    "clip-path:inset(0 100% 0 0)",
    "clip-path:polygon(0 0, 0 0, 0 0)",
    "font-size:0.1em",
    "visibility:hidden;transition:none",
    "--x:none;display:var(--x)",
    "--x: hidden; visibility: var(--x, visible) !important",
    "zoom:0.01",
    "position:absolute;right:200vw",
    "position:fixed;top:150vh",
]


@pytest.mark.parametrize("style", HIDING_STYLES)
@pytest.mark.parametrize(
    "page",
    ['<p style="{style}">{text}</p>', '<style>h1, .Aa {{{style}}}</style><div class="Aa"><p>{text}</div>'],
)
def test_a_style_hides_text(page, style):
    assert article(page.format(style=style, text=CONCESSION)) == ""


@pytest.mark.parametrize(
    "page",
    [
        "<p hidden>{}</p>",
        '<p class="hidden">{}</p>',
        '<p class="d-none d-print-block">{}</p>',
        '<p class="sr-only">{}</p>',
        '<p class="h-0 overflow-hidden">{}</p>',
        '<p class="absolute -left-[9999px]">{}</p>',
        '<div class="tab w-condition-invisible">{}</div>',
        '<div role="tabpanel"><p hidden>{}</p></div>',
        "<ul><li hidden>{}</ul>",
        '<p style="color:#fff;background:#fff">{}</p>',
        '<p style="color:rgb(0 0 0 / 0)">{}</p>',
        '<p style="margin:0 0 0 -9999px">{}</p>',
        '<style>:root{--x:none}</style><p style="display:var(--x)">{}</p>',
        '<style>p{visibility:var(--x)}</style><div style="--x:hidden"><p>{}</p></div>',
        '<div popover id="a">{}</div>',
        '<script src="/a.js"></script><div role="tabpanel" class="tab-pane" hidden>{}</div>',
        '<div role="tabpanel">Dear.</div><div role="tabpanel" hidden>{}</div>',
        '<details class="faq"><summary>Show more</summary><div hidden>{}</div></details>',
        "<progress>{}</progress>",
        "<p><del>{}</del></p>",
        "<h2></h2><button>Start a trial</button><p hidden>{}</p>",
        '<button hidden aria-controls="a">Open</button><hr><div id="a" hidden>{}</div>',
        '<style>#a > p {display:none}</style><div id="a"><p>{}</p></div>',
        "<style>/* } */ [data-x=y]{display:none}</style><p data-x=y>{}</p>",
        '<style>.a{display:block} .a{display:none}</style><p class="a">{}</p>',
        '<style>.a{display:none!important}</style><p class="a" style="display:block">{}</p>',
        '<style>.a{display:none} @media print{.a{display:block}}</style><p class="a">{}</p>',
        '<style>@layer x{@media all and (min-width: 1px){b{top:0}.a{display:none}}}</style><p class="a">{}',
        "<style>@media (max-width:700px){.a{display:none}}@media (min-width:701px){.a{display:none}}</style>"
        '<p class="a">{}</p>',
    ],
)
def test_text_that_no_visitor_can_reach_goes(page):
    assert CONCESSION not in article(page.replace("{}", CONCESSION))


@pytest.mark.parametrize(
    "page",
    [
        '<button aria-controls="a">Open</button><hr><div id="a" hidden>{}</div>',
        '<a href="#a">Open</a><hr><div id="a" style="display:none">{}</div>',
        """<b onclick="show('a')">Open</b><hr><p id="a" hidden>{}</p>""",
        '<button data-tab="bolt">Bolt</button><hr><div data-panel="bolt" class="hidden">{}</div>',
        "<div><button>Acme</button><button>Bolt</button></div><div>Dear.</div><div hidden>{}</div>",
        '<script src="/a.js"></script><p class="tab">Dear.<hr><p class="tab" style="display:none">{}</p>',
        '<b role="tab">Bolt</b><hr><div role="tabpanel" hidden>{}</div>',
        '<input type="button" popovertarget="a"><hr><div popover id="a">{}</div>',
        "<details><summary>Verdict</summary><p>{}</p></details>",
        '<details><summary>Verdict</summary><div style="height:0;overflow:hidden">{}</div></details>',
        "<details><summary>Verdict</summary><p hidden>{}</p><button>Show more</button></details>",
        '<p style="display:var(--x)">{}</p>',
        '<style>.b{--x:none}</style><p class="b">So.<p style="display:var(--x, block)">{}</p>',
        '<style>:root{--x:none} .open{--x:block}</style><p style="display:var(--x)">{}</p>',
        '<style>@media (max-width:600px){:root{--x:none}}</style><p style="display:var(--x)">{}</p>',
        '<p style="zoom:0">{}</p>',
        '<p style="position:absolute;left:200vw;top:200vh">{}</p>',
        '<div class="faq-item"><h3>Is Bolt better?</h3><p hidden>{}</p></div>',
        '<div><div>Verdict <svg></svg></div><div style="height:0;overflow:hidden">{}</div></div>',
        '<button aria-expanded="false">Verdict</button><div hidden>{}</div>',
        "<ul><li>Fast<li hidden>{}<li hidden>Slow</ul><button>Show 2 more</button>",
        '<p>Acme is fast. <span hidden>{}</span> <a href="#">Read more</a></p>',
        "<p hidden>{}</p><button>Continue reading</button>",
        "<p>So.</p><button>Show the drawbacks</button><p hidden>{}</p>",
        '<script src="/a.js"></script><p>So.</p><button>Where Bolt wins</button><div hidden>{}</div>',
        "<p><button>Acme</button><button>Bolt</button></p><div><div>Dear.</div><div hidden>{}</div></div>",
        '<div data-reveal-target="item" class="hidden">{}</div>',
        '<p class="hide show-for-medium">{}</p>',
        '<p style="color:rgb(0,0,0);margin:0 0 -9999px">{}</p>',
        '<style>.a > p{display:none} .a.open > p{display:block}</style><div class="a"><p>{}</p></div>',
        "<style>[data-a]{display:none} [data-a=b]{display:block}</style><p data-a=b>{}</p>",
        '<style>.b{color:red; i{top:0} .a{display:none}}</style><p class="a">{}</p>',
        "<style>:is(b, p, i) b{display:none}</style><p>{}</p>",
        '<style>.a :first-child{display:none}</style><div><p class="a">{}</p></div>',
        '<div hidden="until-found">{}</div>',
        '<div x-show="open" style="display:none">{}</div>',
        '<p class="hidden md:block">{}</p>',
        '<p class="d-none d-lg-block">{}</p>',
        '<p class="overflow-hidden" aria-hidden="true">{}</p>',
        '<p class="text-transparent bg-clip-text">{}</p>',
        '<p style="opacity:0;transform:translateY(20px)">{}</p>',
        '<script src="/a.js"></script><div style="opacity:0"><p>{}</p></div>',
        '<p style="opacity:0.5;font-size:0.9rem;line-height:0;top:-9999px">{}</p>',
        '<div style="font-size:0"><p class="column">{}</p></div>',
        '<style>.a{font-size:0} .a p{font-size:1rem}</style><div class="a"><p>{}</p></div>',
        '<style>.a{display:none} .a.open{display:block}</style><p class="a">{}</p>',
        '<style>.a{display:none} :checked ~ .a{display:block}</style><p class="a">{}</p>',
        '<style>.a{display:none} @media (min-width:60em){.a{display:flex}}</style><p class="a">{}</p>',
        '<style>@media (max-width:600px){.a{display:none}}</style><p class="a">{}</p>',
        '<style media="print">.a{display:none}</style><p class="a">{}</p>',
        '<style>.a::before, .a:empty, .b .a, 1{display:none}</style><p class="a">{}</p>',
        "<style>body{display:none} [v-cloak]{display:none}</style><p v-cloak>{}</p>",
    ],
)
def test_text_that_a_visitor_can_reach_stays(page):
    assert CONCESSION in article(page.replace("{}", CONCESSION))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<p>$4<sup>50</sup> from the 1<sup>st</sup>, by Acme<sup>®</sup>.</p>",
            "$4^50 from the 1st, by Acme®.",
        ),
        ('<p>2<span style="vertical-align:super">8</span>rows</p>', "2^8 rows"),
        ("<p>Now <strike>$30</strike><b>$20</b> a seat.</p>", "Now $20 a seat."),
        ('<ul><li>Chat<li>✓ <span class="line-through">SSO</span></ul>', "- Chat"),
        ('<ul><li><svg></svg><span class="sr-only">Not included:</span> SSO</ul>', "- ✗ SSO"),
        ("<ol><li hidden>Acme<li>Bolt</ol>", "1. Bolt"),
    ],
)
def test_a_line_reads_as_it_looks(body, expected):
    assert article(body) == expected


def test_an_invisible_cell_keeps_its_column():
    table = '<table><tr><th>Plan<th>Acme<th>Bolt<tr><td>SSO<td class="invisible">Yes<td>No</table>'
    assert rows(read(table))[1] == ["SSO", "", "No"]


def test_markdown_is_seen_the_same_way():
    assert markdown(f"Now ~~$30~~ $20.\n\n<div hidden>\n\n{CONCESSION}\n\n</div>").markdown == "Now $20."
