import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex.judge.publisher import PublisherNames, name_key
from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document


def names(domain="", name="", products=()):
    return PublisherNames(Publisher(domain, name, products), Document("", []))


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Acme", "Unlike Boltly, Acme's plans are flat, and acme is open.", ["Acme", "acme"]),
        ("Acme", "Welcome to Acmeville.", []),
        ("ClickWise", "We call it Click Wise.", ["Click Wise"]),
        ("Bolt & Cog", "Bolt and Cog ships weekly.", ["Bolt and Cog"]),
        ("Close", "Close the deal, then close the tab.", []),
        ("Close", "Close deals faster.", []),
        ("Close", "Close has no free plan, so teams leave Close.", ["Close", "Close"]),
        ("plain-notes", "For plain notes, plain-notes is enough.", ["plain-notes"]),
        ("Simple Memo", "A simple memo is all that Simple Memo sends.", ["Simple Memo"]),
    ],
)
def test_prose_names_the_publisher_only_by_its_whole_name(name, text, found):
    assert [text[start:end] for start, end in names(name=name).spans(text)] == found


@pytest.mark.parametrize("domain", ["", "127.0.0.1", "localhost", "crm.example", "medium.com"])
def test_some_addresses_name_nobody(domain):
    assert not names(domain).owns("CRM")
    assert not names(domain).mentioned_in("A medium CRM on localhost 127")


def test_a_name_that_was_given_beats_one_guessed_from_the_domain():
    assert names("getbolt.example").owns("Bolt")
    assert not names("getbolt.example", "The Tool Review").owns("Bolt")


def test_a_site_about_a_product_does_not_own_it():
    assert names(name="Bolt CRM").owns("Bolt")
    assert not names("boltreviews.example", "Bolt Reviews").owns("Bolt")
    assert not names(name="Bolt News Online").owns("Bolt")


def test_a_title_that_ends_in_part_of_the_domain_names_no_owner():
    page = Document("Cog vs Dyna: Quillix", [])
    assert not PublisherNames(Publisher("quillixwatch.example"), page).owns("Quillix")


def test_the_token_is_the_brand_within_a_product():
    assert names("acme.example", products=("Acme Sales Hub",)).owns("Acme Sales Hub") == "acme"


@given(st.from_regex(r"Zq[a-z]{2,8}( [A-Z]x[a-z]{2,6})?", fullmatch=True))
def test_a_name_is_found_in_any_case_and_never_inside_a_word(name):
    known = names(name=name)
    assert known.owns(name.upper()) == known.owns(name.replace(" ", "-")) == name_key(name)
    assert not known.mentioned_in(f"un{name}able")
