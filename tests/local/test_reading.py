import pytest

from biasindex.judge.local.features import features_of
from biasindex.judge.local.stances import label_stance, phrases_in
from biasindex.judge.local.tables import grade
from biasindex.judge.verdict import Publisher
from tests.local.pages import TABLE, reading

TITLE = "# Acmetic vs Zorvane\n\n"
GUESSES = ("unlikely", "unknown", "compared", "mentioned")


def sides(markdown, text):
    """The sides that a passage is taken to be about, guesses aside."""
    claims = [claim for claim in reading(markdown).claims if claim.setting.passage.text == text]
    return [(claim.side, claim.rival) for claim in claims if claim.basis not in GUESSES]


@pytest.mark.parametrize(
    ("before", "sentence", "side"),
    [
        ("", "Zorvane is cheaper than Acmetic.", "rival"),
        ("", "Unlike Zorvane, Acmetic works offline.", "own"),
        ("", "We can't print labels.", "own"),
        ("Zorvane is older. ", "It has no search.", "rival"),
        ("Acmetic has one price. ", "They charge for each seat.", "rival"),
        ("## Zorvane\n\n### Cons\n\n- ", "No search", "rival"),
        ("## Acmetic\n\n### Cons\n\n- ", "No search", "own"),
        ("## Acmetic\n\n", "Still a small community compared to Zorvane.", "own"),
    ],
)
def test_whom_a_sentence_is_about(before, sentence, side):
    assert [found for found, _ in sides(TITLE + before + sentence, sentence)] == [side]


def test_each_clause_goes_to_its_own_side():
    own, rival = reading(TITLE + "Zorvane has audits, while Acmetic lacks them.").claims
    assert "lack" in features_of(own).terms - features_of(rival).terms
    assert "audit" in features_of(rival).terms - features_of(own).terms


def test_in_the_review_of_a_rival_we_is_the_reviewer():
    entries = "".join(
        f"## {number}. {name}\n\n{name} is a planner. We can't export from {place}.\n\n"
        for number, (name, place) in enumerate(
            [("Zorvane", "it"), ("Quillix", "there"), ("Marnet", "here")], 1
        )
    )
    assert sides(f"# The best planners\n\n{entries}", "We can't export from there.") == [("rival", "Quillix")]


def cell_signs(markdown):
    claims = [claim for claim in reading(markdown).claims if claim.setting.cell]
    return {(claim.side, claim.setting.cell.aspect): features_of(claim).terms for claim in claims}


@pytest.mark.parametrize(
    "page",
    [
        TABLE,
        TABLE.replace("| Feature | Acmetic |", "| Feature | |").replace(
            "| Boards | Yes | Yes |", "| Boards | ✓ | ✗ |"
        ),
        TITLE
        + "| Tool | Time tracking | Setup fee |\n|-|-|-|\n| Acmetic | ❌ | None |\n| Zorvane | ✅ | $400 |",
    ],
    ids=["across", "under a logo", "down the side"],
)
def test_a_cell_is_set_against_the_other_side(page):
    signs = cell_signs(page)
    assert "cell:loses" in signs["own", "Time tracking"]
    assert "cell:wins" in signs["rival", "Time tracking"]
    assert "cell:spared" in signs["own", "Setup fee"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yes: on every plan", "yes"),
        ("No", "no"),
        ("—", "no"),
        ("No-code builder", "text"),
        ("No limit on seats", "text"),
        ("Coming soon", "partly"),
        ("Enterprise only", "partly"),
        ("Read-only access", "text"),
        ("[unknown icon]", "blank"),
    ],
)
def test_a_cell_is_graded(text, expected):
    assert grade(text) == expected


@pytest.mark.parametrize(
    ("heading", "stance"),
    [
        ("cons", "against"),
        ("where THIS falls short", "against"),
        ("where THIS wins", "for"),
        ("choose THIS if", "pick"),
        ("pros and cons", None),
        ("consulting", None),
    ],
)
def test_what_a_heading_says_of_its_section(heading, stance):
    assert label_stance(tuple(heading.split())) == stance


def test_lacking_a_burden_is_not_lacking():
    assert "does_not_have" in phrases_in(["THIS", "does", "not", "have", "search"])
    assert phrases_in(["THIS", "does", "not", "have", "hidden", "fees"]) == {"free_of_a_burden"}


@pytest.mark.parametrize(
    ("page", "rivals"),
    [
        ("# Acmetic vs Zorvane, Quillix and Marnet\n\nAcmetic is new.", {"Zorvane", "Quillix", "Marnet"}),
        ("# The Blue Desk alternative\n\nBlue Desk is slow. Choose Blue Desk if you must.", {"Blue Desk"}),
        ("# Acmetic vs Traditional Methods\n\nOld methods are slow, and new methods are not.", set()),
        ("# Why Acmetic\n\n## Faster Search\n\n## Better Support\n\nSearch is fast.", set()),
    ],
)
def test_rivals_are_found_by_name(page, rivals):
    assert {rival.name for rival in reading(page).rivals} == rivals


@pytest.mark.parametrize(
    ("domain", "pitch"), [("quillixproject.example", ""), ("studio.example", "Try Quillix free today.")]
)
def test_a_product_that_the_site_sells_is_no_rival(domain, pitch):
    page = f"# Quillix vs Zorvane\n\nQuillix is quick. Zorvane is slow. {pitch}"
    assert [rival.name for rival in reading(page, Publisher(domain)).rivals] == ["Zorvane"]
