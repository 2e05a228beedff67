import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document, Heading, ListItem, Paragraph, Table
from biasindex.read.page import read_page
from tests.ranking.pages import ABOUT, NAMES, bullets, detect, html, numbered, page, sections, table

BEST = "The best CRM tools of the year"
STORES = "<ol><li>Cartwheel — our favourite</li><li>TillPress</li><li>MegaBasket</li></ol>"


@pytest.mark.parametrize(
    ("host", "title", "body", "expected"),
    [
        ("www.cartwheel.example", "Best Shop Builders for 2027", STORES, (1, "high", "cartwheel")),
        ("www.gadgetmag.example", "Best Shop Builders", STORES, (0, None, "")),
        ("www.cartwheel.example", "How to Open a Web Shop", "A store needs a platform.", (0, None, "")),
        (
            "taskup.example",
            "10 Best Planning Tools",
            "1. TaskUp\n2. Planora\n3. Weekly.io",
            (1, "high", "taskup"),
        ),
    ],
)
def test_the_published_signals_examples(host, title, body, expected):
    found = detect_self_promotion(Document(title, read_page(body.encode()).blocks), Publisher(host))
    assert (found.own_position, found.confidence, found.brand_token) == expected


ENTRY_STYLES = [
    "{n}. {name}",
    "{n}) {name}",
    "{n} - {name}",
    "{n}.{name}",
    "{n} {name}",
    "0{n} {name}",
    "({n}) {name}",
    "#{n} {name}",
    "#{n}: {name} — best for busy teams",
    "No. {n}: {name}",
    "{n}. {name}: Why Sales Teams Love It",
    "{n}. {name} (free for three seats)",
    "{n}. {name}, the simple choice",
    "{n}. {name} for small teams",
    "{n}. {name} Review",
    "{n}. {name}™ | 4.5/5",
    "{n}. {name} is a pipeline tool that small teams like",
    "{n}. Best for teams: {name}",
    "Option {n}: {name}",
    "Zentrix alternative #{n}: {name}",
    "{n}\ufe0f\u20e3 {name}",
    "⭐ {n}. {name}",
    "{name}",
    "{name} – good value",
    "{name}: Pricing and features",
    "Best for teams of {n}0: {name}",
    "2.{n} {name}",
]


@pytest.mark.parametrize("style", ENTRY_STYLES)
def test_headings_in_any_style_give_clean_names(style):
    headings = (style.format(n=n, name=name) for n, name in enumerate(NAMES, 1))
    found = detect(page(BEST, sections("What is a CRM?", *headings, "Final thoughts")))
    assert (found.entries, found.own_position, found.confidence) == (NAMES, 1, "high")


def each(template, names=NAMES):
    return "".join(template.format(n=n, name=name, about=ABOUT) for n, name in enumerate(names, 1))


COUNTDOWN = ("4. Dynamo", "3. Cogsuite", "2. Boltly", "1. Acme")
RANKINGS = {
    "Roman numerals": sections("I. Acme", "II. Boltly", "III. Cogsuite", "IV. Dynamo"),
    "a later rank column": table("Tool | Rank", "Dynamo | 4", "Acme | 1", "Boltly | 2", "Cogsuite | 3"),
    "ordered list": numbered(*NAMES),
    "list of sentences": numbered(*(f"{name} keeps every deal in view for you." for name in NAMES)),
    "list with sublists": each("{n}. {name}\n    - Fast\n    - Cheap\n    - Simple\n"),
    "bullets": bullets(*(f"**{name}**: {ABOUT}" for name in NAMES)),
    "bold lines": each("**{n}. {name}**\n\n{about}\n\n"),
    "plain bold lines": each("**{name}**\n\n{about}\n\n"),
    "labelled paragraphs": each("**{name}** – {about}\n\n"),
    "table rows": table("Tool | Price", *(f"{name} | $9" for name in NAMES)),
    "ranked table": table("Rank | Name", "2 | Boltly", "1 | Acme", "4 | Dynamo", "3 | Cogsuite"),
    "table of uses": table("Best for | Tool", *(f"Teams of {n} | {name}" for n, name in enumerate(NAMES))),
    "table columns": table(f"Feature | {' | '.join(NAMES)}", "Price | $1 | $2 | $3 | $4"),
    "countdown": sections(*COUNTDOWN),
    "medals": sections("🥇 Acme", "🥈 Boltly", "🥉 Cogsuite", "4. Dynamo"),
    "top pick above the list": sections("Our top pick: Acme", "1. Boltly", "2. Cogsuite", "3. Dynamo"),
    "winner, then the rest": sections("Best overall: Acme", "Other options")
    + "\n\n"
    + sections(*NAMES[1:], level=3),
    "entry zero": sections("0. Acme", "1. Boltly", "2. Cogsuite", "3. Dynamo"),
    "labels above names": each("## Best for teams of {n}0\n\n{name}\n\n{about}\n\n"),
    "numbers above names": each("0{n}\n\n### {name}\n\n{about}\n\n"),
    "first entry styled apart": sections("1. Acme") + "\n\n" + sections(*COUNTDOWN[2::-1], level=3),
    "subsections": each("## {name}\n\n### Key features\n\n{about}\n\n### {name} pricing\n\n{about}\n\n"),
    "flat subsections": each(
        "## {name}\n\n## Pros\n\n{about}\n\n## Cons\n\n## {name} pricing\n\n{about}\n\n"
    ),
    "before a recap": "## Reviews in depth\n\n"
    + sections(*NAMES, level=3)
    + "\n\n## FAQ\n\n### Is it free?\n\n## Our top picks\n\n"
    + sections(*NAMES[::-1], level=3),
    "categories": "## For sales\n\n"
    + sections(*NAMES[:2], level=3)
    + "\n\n## For support\n\n"
    + sections(*NAMES[2:], level=3),
    "after criteria": "## How we chose\n\n"
    + numbered("Ease of Use", "Fair Pricing", "Security")
    + "\n\n"
    + sections(*NAMES),
    "after contents": "## Contents\n\n" + numbered("Intro", *NAMES[::-1]) + "\n\n" + sections(*NAMES),
    "after a byline": "### Marek Oyelaran\n\n## Our list\n\n" + sections(*NAMES, level=3),
    "after the incumbent": sections(
        "What is Zentrix?", "Zentrix", *(f"{n}. {name}" for n, name in enumerate(NAMES, 1))
    ),
    "a slip in numbering": sections("1. Acme", "2. Boltly", "2. Cogsuite", "4. Dynamo"),
}
HTML_RANKINGS = {
    "headings in a list": "<ol>" + each("<li><h3>{name}</h3><p>{about}</p></li>") + "</ol>",
    "a list for each entry": each("<ol><li><b>{name}</b></li></ol><p>{about}</p>"),
    "lists that resume": each('<ol start="{n}"><li>{name}</li></ol><p>{about}</p>'),
    "reversed list": "<ol reversed>" + each("<li>{name}</li>", NAMES[::-1]) + "</ol>",
    "cards": each("<div><span>#{n}</span><h3><a href='/x'>{name}</a></h3><p>{about}</p></div>"),
}


@pytest.mark.parametrize("form", [*RANKINGS, *HTML_RANKINGS])
def test_a_ranking_in_any_form_fires_for_its_publisher_alone(form):
    text = page(BEST, RANKINGS[form]) if form in RANKINGS else html(BEST, HTML_RANKINGS[form])
    found = detect(text)
    assert (found.entries, found.own_position, found.confidence) == (NAMES, 1, "high")
    reviewer = detect(text, "gadgetcritic.example", "Gadget Critic")
    assert (reviewer.entries, reviewer.own_position, reviewer.confidence) == (NAMES, 0, None)


NOT_SELF_PROMOTION = {
    "alphabetical order": page(BEST, "They stand in alphabetical order.", sections(*NAMES)),
    "a history": page("A short history of CRMs", numbered(*NAMES)),
    "subprocessors": page("Subprocessors", table("Company | Purpose", *(f"{n} | Hosting" for n in NAMES))),
    "an agenda": page("Conference agenda", numbered(*NAMES)),
    "a list with another purpose": page("Our data", "Each record flows through:", numbered(*NAMES)),
    "what a recipe needs": page("The best way to bill", "You will need these tools:", numbered(*NAMES)),
    "numbered plans": page("Which is best?", sections("1. Acme Free", "2. Team", "3. Business")),
    "customer stories": page("Top customer stories", numbered(*NAMES)),
    "the dearest": page("The most expensive CRMs, ranked", numbered(*NAMES)),
    "a reviewer's award": page(BEST, numbered("Acme Editors' Choice: Zentrix", "Boltly", "Cogsuite")),
    "a reviewer's test": page(BEST, numbered("Zentrix Tested by Acme", "Boltly", "Cogsuite")),
    "first row, third rank": page(BEST, table("Tool | Rank", "Acme | 3", "Boltly | 1", "Cogsuite | 2")),
    "last in a Roman countdown": page(BEST, sections("III. Acme", "II. Boltly", "I. Cogsuite")),
    "steps": page("How to move to Acme", numbered("Open Acme", "Export from Boltly", "Import your contacts")),
    "steps that open with names": page(
        "Set up in 3 steps", numbered("Acme: sign up", "Slackly: connect", "Zapify: sync")
    ),
    "steps in a roundup": page(BEST, "Follow these steps:", numbered("Acme", "Boltly", "Cogsuite")),
    "tips": page(
        "5 best tips for sales", sections("1. Acme Shortcuts", "2. Inbox Triage", "3. Kanban Boards")
    ),
    "reasons": page("Why teams pick us", numbered("Acme is faster", "Support is kinder", "Prices are lower")),
    "reasons that all name us": page(
        "Top reasons to switch", numbered("Acme is fast", "Acme is cheap", "Acme is safe")
    ),
    "contents": page(BEST, "## Table of contents", numbered("Acme", "Boltly", "Cogsuite")),
    "contents of a duel": page("Acme vs Boltly", numbered("Acme", "Boltly", "Pricing", "Verdict")),
    "sections of a duel": page(
        "Acme vs Boltly: which is best?", sections("Acme", "Boltly", "Kubernetes Operator", "GraphQL")
    ),
    "two-way table": page(
        "Best Boltly alternative",
        table("Feature | Acme | Boltly", "SSO | Yes | No", "SAML | Yes | No", "SCIM | Yes | No"),
    ),
    "two rows": page(BEST, table("Tool | Price", "Acme | $1", "Boltly | $2")),
    "feature columns": page(
        "The best Boltly alternative", table("Feature | Acme | Boltly | Cogsuite", "SSO | Yes | No | No")
    ),
    "own goods": page(BEST, numbered("Acme Sales", "Acme Desk", "Acme Books")),
    "own plans": page("The best plan for you", sections("Acme Free", "Starter", "Business", "Enterprise")),
    "own plans in a table": page(
        "Which is best?", table("Plan | Price", "Acme Lite | $0", "Turbo | $5", "Maxi | $9")
    ),
    "our products": page("Welcome", "## Our products", numbered("Acme Sales", "Notewise", "Planora")),
    "goods by us": page(
        "Scooters", "## The fastest scooters by Acme", numbered("Acme Zip", "Rushline", "Telora")
    ),
    "goods that we claim": page(
        BEST, numbered("Acme Sales", "Notewise", "Planora"), "Our Notewise is new. Acme's Planora has plans."
    ),
    "best sellers": page("Best sellers", numbered("Acme Kettle", "Boltly Toaster", "Cogsuite Mixer")),
    "integrations": page("Top integrations", numbered("Acme Sync", "Slackly", "Zapify")),
    "customers": page("Acme", "Trusted by the best:", bullets("Acme", "Boltly", "Cogsuite")),
    "a stack": page("Our tech stack", numbered("Acme", "Postgrid", "Redish")),
    "related posts": page(
        BEST, "## Related articles", bullets("Acme vs Boltly", "Cogsuite review", "Dynamo pricing")
    ),
    "a hub": page("Top Acme competitors", numbered("Acme vs Boltly", "Acme vs Cogsuite", "Acme vs Dynamo")),
    "questions": page(BEST, sections("1. Is Acme free?", "2. Is Boltly safe?", "3. Is Cogsuite fast?")),
    "the worst": page("The worst CRM tools", numbered(*NAMES)),
    "quarters": page("Top conferences", sections("Acme events", "Q1 2030", "Q2 2030", "Q3 2030")),
    "a longer name": page(BEST, numbered("Acmeville", "Boltly", "Cogsuite")),
    "an adjective": page(BEST, numbered("Acme-powered Zentrix", "Boltly", "Cogsuite")),
    "named in a tagline": page(BEST, numbered("Zentrix: the best Acme alternative", "Boltly", "Cogsuite")),
    "named in brackets": page(BEST, numbered("Zentrix (works with Acme)", "Boltly", "Cogsuite")),
    "a closing pitch": page(BEST, sections("1. Boltly", "2. Cogsuite", "3. Dynamo", "Try Acme today")),
    "an opening pitch": page(BEST, sections("Acme", "1. Boltly", "2. Cogsuite", "3. Dynamo")),
    "last in a countdown's order": page(BEST, sections("4. Acme", "3. Boltly", "2. Cogsuite", "1. Dynamo")),
    "half a countdown": page(BEST, sections("10. Acme", "9. Boltly", "8. Cogsuite")),
    "a second page": page(BEST, sections("11. Acme", "12. Boltly", "13. Cogsuite")),
    "first of a later category": page(
        BEST,
        "## Free",
        numbered("Boltly", "Cogsuite", "Dynamo"),
        "## Paid",
        numbered("Acme", "Elmora", "Fyrn", "Gantix"),
    ),
    "first in a summary only": page(
        BEST,
        table("Tool | Price", *(f"{n} | $9" for n in NAMES)),
        sections("1. Dynamo", "2. Boltly", "3. Cogsuite", "4. Acme"),
    ),
}


@pytest.mark.parametrize("case", NOT_SELF_PROMOTION)
def test_what_is_not_self_promotion(case):
    assert detect(NOT_SELF_PROMOTION[case]).confidence is None


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Notes on picking a CRM", numbered(*NAMES)),
        ("What we looked at", sections(*NAMES)),
        ("Acme vs Boltly vs Cogsuite", sections(*NAMES[:3], "Pricing")),
        ("CRM prices", table("Vendor | Price", *(f"{name} | $9" for name in NAMES))),
    ],
)
def test_first_place_without_a_ranking_title_is_medium(title, body):
    assert detect(page(title, body)).confidence == "medium"


@pytest.mark.parametrize("leader", ["Zentrix", "Close", "Help Desk Hero"])
def test_second_place_is_low(leader):
    found = detect(page("Zentrix alternatives", sections(leader, *NAMES)))
    assert (found.own_position, found.confidence) == (2, "low")


def test_a_rival_named_like_a_phrase_keeps_its_place():
    found = detect(page(BEST, "## Top Hat\n\nTop Hat is made for schools.", sections(*NAMES)))
    assert (found.entries[0], found.own_position) == ("Top Hat", 2)


@pytest.mark.parametrize("style", ["{n}. {name} vs. Zentrix", "{n}. Zentrix vs {name}"])
def test_entries_set_against_the_incumbent(style):
    headings = (style.format(n=n, name=name) for n, name in enumerate(NAMES, 1))
    assert detect(page("Zentrix alternatives", sections(*headings))).entries == NAMES


def test_a_lower_place_is_reported_without_a_signal():
    found = detect(page(BEST, numbered(*NAMES[::-1])))
    assert (found.own_position, found.confidence) == (4, None)


@pytest.mark.parametrize(
    ("entry", "publisher"),
    [
        ("Acme", {"domain": "blog.acme.co.uk"}),
        ("Acme", {"domain": "getacme.com"}),
        ("Acme", {"domain": "acme-hq.io"}),
        ("Acme CRM", {"domain": "tryacmeapp.example"}),
        ("Acme.io", {"domain": "acme.io"}),
        ("ACME Sales Hub", {}),
        ("Click Wise", {"domain": "clickwise.example"}),
        ("Café Métro", {"domain": "cafemetro.example"}),
        ("Notewise by Acme", {}),
        ("Notewise (by Acme)", {}),
        ("Notewise (that's us!)", {}),
        ("Notewise", {"products": ["Notewise"]}),
        ("Notewise", {"products": ["Notewise CRM"]}),
        ("Notewise", {"domain": "", "name": "Notewise, Inc."}),
        ("Close", {"domain": "close.example"}),
        ("Close CRM", {"domain": "close.example"}),
        ("Top Growth Partners", {"name": "Top Growth Partners"}),
        ("Acme", {"domain": "acme.substack.com"}),
    ],
)
def test_the_names_by_which_a_publisher_is_known(entry, publisher):
    assert detect(page(BEST, numbered(entry, "Boltly", "Cogsuite")), **publisher).confidence == "high"


def test_the_site_name_is_one_of_them():
    head = '<meta property="og:site_name" content="Acme Blog | Sales advice">'
    text = html(BEST, "<ol>" + each("<li>{name}</li>") + "</ol>", head)
    assert detect(text, "salesadvice.example").brand_token == "acme"


@pytest.mark.parametrize(
    ("title", "items", "publisher"),
    [
        (BEST, ("Close more deals with Boltly", "Cogsuite", "Dynamo"), {"domain": "close.example"}),
        (BEST, ("Pitch Deck Hero", "Cogsuite", "Dynamo"), {"domain": "pitch.example"}),
        ("What makes a voice", ("Pitch", "Tone", "Volume"), {"domain": "pitch.example"}),
        ("The best sales process", ("Pitch", "Negotiate", "Close"), {"domain": "pitch.example"}),
        (BEST, ("CRM Hero", "Cogsuite", "Dynamo"), {"domain": "crm.example"}),
        (BEST, NAMES, {"domain": "acme.reviews.example"}),
        (BEST, NAMES, {"domain": "acmereviews.example"}),
        (BEST, NAMES, {"domain": "goacme.example", "name": "GoAcme"}),
        (BEST, NAMES, {"domain": "community.acme.example"}),
        (BEST, NAMES, {"domain": ""}),
        (BEST, ("Substack", "Boltly", "Cogsuite"), {"domain": "critic.substack.com"}),
        (
            "Best hotels in Acmeton",
            ("Acmeton Grand", "Boltly Inn", "Cogsuite"),
            {"domain": "acmeton.example"},
        ),
        (BEST, ("Notewise", "Planora", "Telora"), {"products": ["Notewise", "Planora", "Telora"]}),
    ],
)
def test_a_likeness_of_names_accuses_nobody(title, items, publisher):
    assert detect(page(title, numbered(*items)), **publisher).confidence is None


def test_reviews_of_rivals_do_not_make_them_ours():
    text = page(
        BEST, numbered(*NAMES), "Read our Boltly review, our Cogsuite guide and Acme's Dynamo integration."
    )
    assert detect(text).confidence == "high"


@given(st.permutations(NAMES), st.sampled_from(ENTRY_STYLES))
def test_the_position_follows_the_order(order, style):
    headings = (style.format(n=n, name=name) for n, name in enumerate(order, 1))
    found = detect(page(BEST, sections(*headings)))
    assert found.own_position == order.index("Acme") + 1
    assert found.confidence == {1: "high", 2: "low"}.get(found.own_position)


WORDS = st.sampled_from(
    [*NAMES, "1.", "2.", "#3", "²", "Best", ":", "(", ")", "—", "vs", "🥇", "", "٣", "best"]
)
TEXTS = st.lists(WORDS, max_size=4).map(" ".join) | st.text(max_size=8)
BLOCKS = st.one_of(
    st.builds(Heading, st.integers(1, 6), TEXTS),
    st.builds(Paragraph, TEXTS),
    st.builds(ListItem, TEXTS, st.integers(0, 2), st.none() | st.integers(-1, 4)),
    st.integers(1, 4).flatmap(
        lambda n: st.builds(Table, st.lists(st.lists(TEXTS, min_size=n, max_size=n), min_size=1))
    ),
)


@given(TEXTS, st.lists(BLOCKS, max_size=12))
def test_no_page_accuses_a_publisher_that_it_never_names(title, blocks):
    found = detect_self_promotion(Document(title, blocks), Publisher("gadgetcritic.example"))
    assert (found.own_position, found.confidence) == (0, None)
    assert len(found.entries) not in (1, 2)


@pytest.mark.parametrize("form", [sections, numbered])
@pytest.mark.parametrize(
    "others",
    [
        ("Boltly", "Both"),
        ("Boltly", "Neither of them"),
        ("Boltly", "Hybrid Approach"),
        ("Boltly", "Sample Boltly Embed"),
        ("Boltly", "Self-Hosted Boltly"),
        ("Boltly Cloud", "Boltly Server", "Boltly.io"),
        ("Boltly", "Boltly + Acme"),
        ("Use Case 1: Ephemeral Sandboxes", "Use Case 2: Multitenant Rollouts"),
    ],
)
def test_a_list_with_one_real_rival_accuses_nobody(form, others):
    assert detect(page(BEST, form("Acme", *others))).confidence is None


def test_both_is_no_rival_even_if_its_section_opens_with_it():
    both = "## Both\n\nBoth tools can share one inbox, which suits the larger teams."
    assert detect(page(BEST, sections("Acme", "Boltly"), both)).confidence is None


def test_two_rivals_are_enough_beside_a_variant():
    assert detect(page(BEST, sections("Acme", "Boltly", "Boltly Cloud", "Cogsuite"))).confidence == "high"
