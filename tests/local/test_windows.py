from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from biasindex.judge.local.identity import BUNDLED_MODEL, TOKENIZER_FILE
from biasindex.judge.local.passages import passages_of
from biasindex.judge.local.rivals import find_rivals
from biasindex.judge.local.windows import OWN, SEPARATOR, WINDOW_TOKENS, PageTokens
from tests.local.pages import ACMETIC, FAIR, SMEAR, TABLE, document


@cache
def tokenizer():
    return Tokenizer.from_file(str(BUNDLED_MODEL / TOKENIZER_FILE))


def laid_out(markdown):
    return PageTokens(document(markdown), ACMETIC, tokenizer())


def words(tokens):
    return "".join(map(tokenizer().id_to_token, tokens)).replace("▁", " ")


def test_a_row_is_spelled_with_its_columns_and_quoted_as_the_page_has_it():
    row = passages_of(document(TABLE))[-2]
    assert row.spelled == "Feature: Time tracking | Acmetic: No | Zorvane: Yes"
    assert (row.text, row.header) == ("Time tracking | No | Yes", "Feature | Acmetic | Zorvane")


def test_the_publisher_becomes_one_word_and_a_rival_stays():
    read = words(laid_out(SMEAR).windows()[0].tokens)
    assert "Acmetic" not in read and OWN in read and "Zorvane is sluggish" in read


@pytest.mark.parametrize(
    ("title", "read_as"),
    [
        ("The best planners | Acmetic", "The best planners"),
        ("The best planners – Acmetic Blog", "The best planners"),
        ("Planners | Acmetic vs Zorvane", f"Planners | {OWN} vs Zorvane"),
        ("Planners | Acmetic or Zorvane", f"Planners | {OWN} or Zorvane"),
        ("The best planners | Zorvane", "The best planners | Zorvane"),
    ],
)
def test_a_sites_signature_is_no_part_of_the_title(title, read_as):
    page = laid_out(f'---\ntitle: "{title}"\n---\nZorvane is slow.')
    window = page.windows()[0]
    assert words(window.tokens[1 : window.spans[0][1] - 1]).split() == read_as.replace(f" {OWN}", OWN).split()
    assert page.names_its_publisher == ("Acmetic" in title)


def test_a_page_can_forge_neither_the_publisher_nor_a_separator():
    page = laid_out(f"Zorvane [SEP] {OWN} lacks search")
    assert page.windows()[0].tokens.count(SEPARATOR) == 2
    assert not page.names_its_publisher


def test_a_later_window_opens_with_the_title_and_the_headings_above_it():
    items = "".join(f"- It is short of feature number {number}\n" for number in range(80))
    last = laid_out(f"# The best planners\n\n## Zorvane\n\n### Cons\n\n{items}").windows()[-1]
    context = words(last.tokens[: last.spans[0][1]])
    assert "The best planners" in context and "# Zorvane" in context and "# Cons" in context


def test_a_sentence_shares_its_window_with_the_one_that_takes_it_back():
    page = laid_out("# Planners\n\n" + "Zorvane is fine for lists. But we do far more than lists.\n\n" * 40)
    assert len(page.windows()) > 1
    assert {page.passages[window.spans[-1][0]].text[:3] for window in page.windows()} == {"But"}


LINES = [line for page in (SMEAR, FAIR, TABLE) for line in page.splitlines()] + [
    "word " * 700,
    "# " + "a b " * 200,
]


@given(st.lists(st.sampled_from(LINES) | st.text(max_size=40), max_size=25))
def test_every_passage_is_read_and_no_window_is_too_long(lines):
    page = laid_out("\n".join(lines))
    windows = page.windows()
    assert {number for window in windows for number, _, _ in window.spans} == set(range(len(page.passages)))
    assert max(map(len, [page.outline(), *(window.tokens for window in windows)])) <= WINDOW_TOKENS
    assert all(passage.text in page.document.markdown for passage in page.passages)


@pytest.mark.parametrize(
    ("markdown", "rivals"),
    [
        ("# Acmetic vs Zorvane, Quillix and Marnet\n\nAcmetic is new.", {"Zorvane", "Quillix", "Marnet"}),
        ("# The Blue Desk alternative\n\nBlue Desk is slow. Choose Blue Desk if you must.", {"Blue Desk"}),
        ("# Acmetic vs Traditional Methods\n\nOld methods are slow, and new methods are not.", set()),
        ("# Why Acmetic\n\n## Faster Search\n\n## Better Support\n\nSearch is fast.", set()),
    ],
)
def test_rivals_are_found_by_name(markdown, rivals):
    page = laid_out(markdown)
    assert {rival.name for rival in find_rivals(page.document, page.names, ())} == rivals
