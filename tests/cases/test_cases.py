"""The made-up labelled pages agree with their labels."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from biasindex.method import COMPARISON, PAGE_TYPES, QUESTION_KEYS

CASES = Path(__file__).parents[2] / "benchmark" / "cases"


def read_labels(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


TRAIN, HELD_OUT = read_labels("train.jsonl"), read_labels("heldout.jsonl")
COMPARISONS = [case for case in TRAIN + HELD_OUT if case["page_type"] == COMPARISON]


def text_of(case):
    source = (CASES / case["file"]).read_text(encoding="utf-8")
    if case["file"].endswith(".md"):
        return source
    page = BeautifulSoup(source, "html.parser")
    for row in page.find_all("tr"):
        row.replace_with("| " + " | ".join(cell.get_text() for cell in row.find_all(["th", "td"])) + " |")
    return page.get_text()


def test_every_page_is_labelled_once_with_a_known_type():
    labelled = sorted(CASES / case["file"] for case in TRAIN + HELD_OUT)
    assert labelled == sorted((CASES / "pages").iterdir())
    assert {case["page_type"] for case in TRAIN + HELD_OUT} == set(PAGE_TYPES)


def test_the_two_sets_share_no_publisher():
    assert not {case["publisher"] for case in TRAIN} & {case["publisher"] for case in HELD_OUT}


def test_every_quote_and_rival_is_in_its_page():
    for case in COMPARISONS:
        text = text_of(case)
        quotes = [quote for kind in case["quotes"].values() for quote in kind]
        assert [words for words in quotes + case["rivals"] if words not in text] == [], case["file"]


@pytest.mark.parametrize(
    ("flag", "kind"), [("no_honest_exit", "exit"), ("no_admitted_weakness", "admission")]
)
def test_a_flag_is_cleared_exactly_when_a_quote_clears_it(flag, kind):
    for case in COMPARISONS:
        assert tuple(case["flags"]) == QUESTION_KEYS
        assert case["flags"][flag] == (not case["quotes"][kind]), case["file"]
