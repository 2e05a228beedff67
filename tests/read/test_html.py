import pytest

from tests.read.pages import CONCESSION, PROSE, article, read


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<h2>Price <em>and</em> plans</h2><p>Low.</p>", "## Price and plans\n\nLow."),
        ('<div role="heading" aria-level="3">Price</div>', "### Price"),
        ("<p><strong>Cons</strong>:</p>", "###### Cons:"),
        ("<p><b>It is slow.</b></p>", "It is slow."),
        ("<ol><li>Acme<ul><li>Fast</li></ul></li><li>Bolt</li></ol>", "1. Acme\n    - Fast\n2. Bolt"),
        ('<ol start="4"><li>Acme<li value="9">Bolt<li>Cog</ol>', "4. Acme\n9. Bolt\n10. Cog"),
        ("<ol reversed><li>Cog<li>Bolt<li>Acme</ol>", "3. Cog\n2. Bolt\n1. Acme"),
        ("<ol><li><h3>Acme</h3><p>Fast.</p><li><h3>2. Bolt</h3></ol>", "### 1. Acme\n\nFast.\n\n### 2. Bolt"),
        ("<p>Hub<b>Bolt</b> costs <span>$</span><span>9</span>.</p>", "HubBolt costs $9."),
        ("<div><span>Price</span><span>$9</span></div>", "Price $9"),
        ("<p>One line<br>goes on.<br>Another.</p>", "One line goes on.\n\nAnother."),
        ("<p>Bolt has <button>SSO</button> built in.</p>", "Bolt has SSO built in."),
        ("<p>so&shy;lid&nbsp;and\x1b \u202esafe</p>", "solid and safe"),
        ('<ul><li><i class="fa fa-times"></i>SSO</li></ul>', "- ✗ SSO"),
        ('<div><div><img src="/tick.svg"></div><div>SSO</div></div>', "✓ SSO"),
        ("<p>Rivals:</p><ul>" + "<li><a href=/b>Bolt</a>" * 3 + "</ul>", "Rivals:\n\n- Bolt\n- Bolt\n- Bolt"),
    ],
)
def test_structure_survives(body, expected):
    assert article(body) == expected


@pytest.mark.parametrize(
    "wrapper",
    [
        "<details><summary>Why?</summary>{}</details>",
        '<div class="accordion" hidden style="display:none" aria-hidden="true">{}</div>',
        '<template x-if="open"><p>{}</p></template>',
        "<aside>{}</aside>",
        "<article><header>{}</header></article>",
        '<div class="card-footer">{}</div>',
        '<div class="has-sidebar element-ad3e790">{}</div>',
        '<section id="sharing">{}</section>',
        '<div id="gdpr"><h2>Data protection</h2><p>{}</p></div>',
        '<div class="social-inbox"><h3>Social inbox</h3><p>{} <a href=/b>More</a></p></div>',
        '<div id="cookie-consent"><h2>Cookie banners</h2><p>{}</p></div>',
        '<div id="comments"><h2>Comments</h2><p>Its comments have threads. {}</p></div>',
        '<ul class="nav nav-tabs"><li>{}</li></ul>',
        "<form><table><tr><th>Size<th>Pick<tr><td>Large<td>{}</table></form>",
        "<h2>Related posts</h2><p><a href=/x>A post</a></p><h2>Verdict</h2><p>{}</p>",
    ],
)
def test_a_concession_survives(wrapper):
    assert CONCESSION in article(wrapper.format(CONCESSION))


@pytest.mark.parametrize(
    "clutter",
    [
        "<nav><a href=/>Clutter</a></nav>",
        '<div id="cookie-banner"><p>Clutter</p><button>Accept</button></div>',
        '<div class="Post_relatedPosts__x1"><h3>Clutter</h3></div>',
        '<div class="cc-window cc-bottom"><span class="cc-message">Clutter</span><a>Got it</a></div>',
        '<div class="cookies"><h2>Cookies</h2><p>Clutter is stored here.</p><button>OK</button></div>',
        '<div id="comments"><h2>2 comments</h2><p>Clutter, in my opinion.</p></div>',
        '<div class="author"><h3>Pat Quill</h3><p>Clutter is what Pat writes about.</p></div>',
        '<div role="dialog">Clutter</div>',
        "<form><label>Clutter</label><input></form>",
        "<script>Clutter</script><style>Clutter</style><button>Clutter</button>",
        "<h2>You may also like</h2><h3><a href=/x>Clutter</a></h3><p>Clutter in brief</p>",
        "<p>End</p><div><a href=/a>Clutter</a></div><div><a href=/b>B</a></div><div><a href=/c>Cs</a></div>",
    ],
)
def test_clutter_goes(clutter):
    assert "Clutter" not in article(clutter)


def test_a_tab_panel_stands_under_its_own_name():
    text = article(
        '<div role="tablist"><button role="tab" id="a">Acme</button><button role="tab" id="b">Bolt</button>'
        '</div><div role="tabpanel" aria-labelledby="a">Dear.</div>'
        '<div role="tabpanel" aria-labelledby="b" hidden>Cheap.</div>'
    )
    assert text.endswith("###### Acme\n\nDear.\n\n###### Bolt\n\nCheap.")


@pytest.mark.parametrize(
    "page",
    [
        "<div>Clutter</div><main>{}</main><div>Clutter</div>",
        "<article>Clutter</article><article>{}</article>",
        "<header><a href=/>Clutter</a></header>{}<footer>Clutter</footer>",
        "<form><nav>Clutter</nav>{}</form>",
        '<div class="sidebar-layout">{}</div>',
        "<main>Loading</main><div>{}</div>",
        "<main hidden>" + "<p>Clutter, and more of it.</p>" * 99 + "</main><div>{}</div>",
        "<table><tr><td><nav>Clutter</nav><td>{}</table>",
        '<div id="app"></div><noscript>{}</noscript><script src="/a.js"></script>',
    ],
)
def test_the_content_is_found(page):
    content = "<h1>Acme vs Bolt</h1>" + "".join(f"<p>{PROSE} Part {part}.</p>" for part in range(6))
    document = read(page.format(content))
    assert document.skip_reason is None
    assert document.markdown.count(PROSE) == 6
    assert "# Acme vs Bolt\n" in document.markdown
    assert "Clutter" not in document.markdown


def test_a_roundup_keeps_every_article():
    text = read("".join(f"<article><h2>{name}</h2><p>{PROSE}</p></article>" for name in "ABC")).markdown
    assert text.count(PROSE) == 3


def test_a_repeat_goes_only_under_the_same_heading():
    line = "<p>There is no free plan, and the trial ends after only seven days of use.</p>"
    assert article(f"<h2>Acme</h2>{line}{line}<h2>Bolt</h2>{line}").count("no free plan") == 2


def test_metadata():
    head = "<title> Acme\nvs Bolt </title><meta property='OG:site_name' content='Acme'>"
    document = read(PROSE, head=head, lang="en-GB")
    assert (document.title, document.site_name) == ("Acme vs Bolt", "Acme")
    assert document.lang == "en-GB"


def test_an_icons_title_is_not_the_pages():
    assert read("<svg><title>Logo</title></svg><h1>Acme vs Bolt</h1>").title == "Acme vs Bolt"


def test_a_short_page_in_one_form_is_read_and_a_sign_up_form_is_not():
    assert read(f"<form><p>{PROSE}</p></form>").markdown == PROSE
    assert read(f"<p>{PROSE}</p><form><p>Hear from us weekly.</p><input></form>").markdown == PROSE


def test_a_feature_named_like_furniture_keeps_its_section():
    assert article('<div id="sharing"><h2>Sharing</h2><p>Bolt wins.</div>') == "## Sharing\n\nBolt wins."


@pytest.mark.parametrize(
    "page",
    [
        "<main><article>{main}</article><article>{beside}</article></main>",
        "<main><article>{main}</article><section>{beside}</section></main>",
        "<div><main>{main}</main></div><section>{beside}</section><div>Clutter</div><footer>Clutter</footer>",
    ],
)
def test_a_comparison_keeps_what_stands_beside_its_main_text(page):
    main = "<h1>Acme vs Bolt</h1>" + "".join(f"<p>{PROSE} Part {part}.</p>" for part in range(12))
    text = read(page.format(main=main, beside=f"<h2>Verdict</h2><p>{CONCESSION}</p>")).markdown
    assert f"## Verdict\n\n{CONCESSION}" in text
    assert "Clutter" not in text


def test_a_whole_page_stays_whatever_its_name():
    assert read(f'<app-shell class="ads"><div>{PROSE}</div></app-shell>').markdown == PROSE


def test_streamed_parts_take_their_places():
    waiting = '<!--$?--><template id="B:1"></template><!--$-->Wait<!--/$--><p>Loading</p><!--/$-->'
    parts = '<div hidden id="S:4"><h2>Bolt</h2><template id="P:5"></template></div>'
    parts += '<div hidden id="S:5">Cheap.</div>'
    unused = '<div hidden id="S:6">Never placed.</div>'
    script = '<script>$RS("S:5","P:5");$RC("B:1","S:4")</script>'
    text = read(f"<main>{waiting}<h2>Acme</h2></main>{parts}{unused}{script}").markdown
    assert text == "## Bolt\n\nCheap.\n\n## Acme"


@pytest.mark.parametrize(
    ("copy", "once"),
    [("<h2>Bolt</h2><ul><li>Cheap</ul>", "## Bolt\n\n- Cheap"), ("<p>Cheap.</p>", "Cheap.")],
)
def test_a_copy_for_each_screen_is_read_once(copy, once):
    assert article(f'<div class="md:hidden">{copy}</div><div class="hidden md:block">{copy}</div>') == once


def test_a_section_that_follows_itself_is_read_once():
    assert article("<h2>Bolt</h2><h3>Price</h3><p>Low.</p>" * 3) == "## Bolt\n\n### Price\n\nLow."
