"""Content pages, and mistakes in them or in templates. No index is needed, so none is built."""

import pytest

from biasindex.errors import PageMistake
from biasindex.render.content import write_content, write_static
from biasindex.render.output import drafting
from biasindex.render.site import Site
from biasindex.render.template_errors import naming_template_errors
from biasindex.render.templating import Templates

BARE = """{% block title %}{% endblock %}|{% block description %}usual{% endblock %}
<main>{% block main %}{% endblock %}"""


@pytest.fixture
def publish(market):
    def write(files):
        plain = {f"templates/{name}.html": "{{ body }}" for name in ("about", "methodology")}
        for name, text in ({"templates/base.html": BARE} | plain | files).items():
            market.write(name, "")
            (market.project.root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        templates = Templates(Site("Audit", "", "", "", "", "", market.project.root, {"day": None}, {}))
        with drafting(market.site) as draft, naming_template_errors(market.project.root):
            write_content(templates, draft)
            write_static(templates, draft)
        return market

    return write


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: No <b>\ndescription: Who we are\nby: Desk\n---\n",
        "\ufeff---\r\nTitle: 'No <b>'\r\ndescription: Who we are\r\nby: Desk\r\n--- \r\n",
        '+++\ntitle = "No <b>"\ndescription = "Who we are"\nby = "Desk"\n+++\n',
    ],
)
def test_front_matter_gives_the_title_and_description(publish, front):
    made = publish({"site/content/team.md": front + "From the {{ page.by }}."})
    assert made.text("team") == "No <b> From the Desk."
    assert made.soup("team").get_text().startswith("No <b>|Who we are")


def test_a_draft_is_not_published_and_a_rule_is_no_front_matter(publish):
    made = publish(
        {"site/content/a.md": "---\ndraft: yes\n---\n{{", "site/content/b.md": "---\nHello\n\n---\n"}
    )
    assert not (made.site / "a").exists() and made.text("b") == "Hello"


def test_sub_folders_have_addresses_and_their_links_follow(publish):
    made = publish(
        {
            "site/content/Guides/index.md": "[a](How%20To.md#top) [b](/bot/) [c](no/) [d](../../site.toml)",
            "site/content/Guides/How To.md": "![chart](chart.png) [up](../about.md)",
            "site/content/Guides/chart.png": "png",
            "site/content/Guides/notes.txt": "private",
        }
    )
    links = [link["href"] for link in made.soup("guides").find_all("a")]
    assert links == ["../guides/how-to/#top", "../bot/", "no/", "../../site.toml"]
    page = made.soup("guides/how-to")
    assert (page.img["src"], page.a["href"]) == ("../../Guides/chart.png", "../../about/")
    assert [path.name for path in (made.site / "Guides").glob("*.*") if path.suffix != ".html"] == [
        "chart.png"
    ]


def test_a_heading_takes_its_id_and_no_two_share_one(publish):
    text = "# *Our* rules {#rules}\n{# a comment #}\n## Rules\n## Rules\n`{#kept}` {#gone#}"
    made = publish({"site/content/a.md": text})
    assert [each["id"] for each in made.soup("a").select("h1, h2")] == ["rules", "rules-2", "rules-3"]
    assert made.text("a") == "Our rules Rules Rules {#kept}"
    assert made.soup("a").get_text().startswith("Our rules|")


@pytest.mark.parametrize(
    "names",
    [
        ("site/content/Our Team.md", "site/content/our-team.md"),
        ("site/content/guides.md", "site/content/guides/index.md"),
        ("site/content/team.md", "site/static/team/index.html"),
        ("site/content/team.md", "site/static/team"),
        ("templates/assets/a.css", "site/static/assets/a.css"),
    ],
)
def test_two_files_with_one_address_are_both_named(publish, names):
    with pytest.raises(PageMistake) as raised:
        publish(dict.fromkeys(names, "x"))
    assert all(name in str(raised.value) for name in names)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("templates/base.html", '\n{% include "typo.html" %}', r"base.html, line 2: .* called 'typo.html'"),
        ("templates/content.html", '{% extends "bsae.html" %}', r"content.html, line 1: .*'bsae.html'"),
        ("templates/base.html", "\n{% if %}", "base.html, line 2"),
        ("templates/base.html", "\n{{ 1 | nosuch }}", "base.html, line 2: .*nosuch"),
        ("templates/base.html", "\n{{ none | bare_url }}", "base.html, line 2: a value here is null"),
        ("templates/base.html", "\n{{ totals.day | category_name }}", "base.html, line 2"),
        ("templates/base.html", "\n{{ 1 / 0 }}", "base.html, line 2"),
        ("templates/base.html", '\n{% include "base.html" %}', "base.html(, line 2)?: "),
        ("templates/base.html", "{% for a in [1] %}" * 25 + "{% endfor %}" * 25, "base.html"),
        ("templates/base.html", b"\ncaf\xe9", "base.html, line 2: this is not UTF-8"),
        ("site/content/a.md", '---\ntitle: A\n---\n{% include "typo.html" %}', r"a.md, line 4: .*typo.html"),
        ("site/content/a.md", "# A {#a}\n{{ none | commas }}", "a.md, line 2"),
        ("site/content/a.md", "---\nby: me\ntitle: A: B\n---\n", "a.md, line 3: the front matter"),
        ("site/content/a.md", "+++\nby = 1\ntitle = A\n+++\n", "a.md, line 3: the front matter"),
        ("site/content/a.md", "---\nby: me\ntitle: [A]\n---\n", "a.md, line 3: title must be text"),
        ("site/content/a.md", "---\ntitle: A\nText", "a.md, line 1: .* no closing line"),
        ("site/content/a.md", "# A\n{{ totals.typo | commas }}", "a.md, line 2: a name .* is undefined"),
        ("site/content/companies/a.md", "# Mine", "needs the address /companies"),
    ],
)
def test_a_mistake_gives_its_file_and_line(publish, name, text, message):
    with pytest.raises(PageMistake, match=message):
        publish({name: text})


def test_an_override_that_lacks_a_macro_is_named(market):
    market.run({"acme.example": []}).write("templates/parts/result.html", "{% macro other() %}{% endmacro %}")
    with pytest.raises(PageMistake, match=r"result\.html: .* macro called 'result'"):
        market.build()


def test_a_mistake_in_a_macro_gives_its_own_line(market):
    market.write("templates/parts/a.html", "{% macro a() %}\n\n{{ none | commas }}{% endmacro %}")
    templates = Templates(Site("Audit", "", "", "", "", "", market.project.root, {}, {}))
    with pytest.raises(PageMistake, match=r"a\.html, line 3"), naming_template_errors(market.project.root):
        templates.macro("parts/a.html", "a")()
