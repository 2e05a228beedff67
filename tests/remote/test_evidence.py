import re
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex import method
from biasindex.judge.evidence import clip, evidence_from, fragment_url, verified
from biasindex.judge.judging import judge_page
from biasindex.judge.verdict import Assessment, Evidence, JudgeIdentity, Publisher
from biasindex.read.document import Paragraph
from tests.remote.pages import CREDIT, comparison

WORDS = st.lists(st.text("ab-,&é%#😀", min_size=1, max_size=30), min_size=1, max_size=60)


@given(WORDS)
def test_a_quote_is_the_most_whole_words_that_fit(words):
    kept = clip(" ".join(words)).split()
    assert kept == words[: len(kept)] and len(" ".join(kept)) <= method.MAX_QUOTE_CHARS
    assert kept == words or len(" ".join(words[: len(kept) + 1])) > method.MAX_QUOTE_CHARS


def test_text_without_spaces_is_cut_at_the_limit():
    assert clip("字" * 400) == "字" * method.MAX_QUOTE_CHARS


def test_only_quotes_that_the_page_holds_are_kept():
    long = "Boltly is" + " very" * 100 + " slow."
    page = comparison(Paragraph(long))
    true = [Evidence(CREDIT, "credit"), evidence_from(page.passages[-1], "vague")]
    false = [Evidence(quote, "credit") for quote in (CREDIT.upper(), "Acme is bad.", " ", long)]
    assert verified({"q": [*false, *true, *true]}, page) == {"q": tuple(true)}


def test_an_answer_withheld_for_a_cut_page_has_no_quote():
    quotes = dict.fromkeys(method.QUESTION_KEYS, (Evidence(CREDIT, "taken_back"),))
    flagged = Assessment(method.COMPARISON, 1, dict.fromkeys(method.QUESTION_KEYS, 0.9), quotes)
    judge = SimpleNamespace(identity=JudgeIdentity("test", "one"), assess=lambda *_: flagged)
    cut = judge_page(judge, replace(comparison(), truncated=True), Publisher(name="Acme")).assessment
    assert cut.withheld == dict.fromkeys(method.ABSENCE_KEYS, "cut_short")
    assert {key for key in cut.evidence if cut.evidence[key]} == quotes.keys() - cut.withheld.keys()


@pytest.mark.parametrize(
    "fragment, quote, expected",
    [
        ("", "Self-hosted, R&D", "#:~:text=Self%2Dhosted%2C%20R%26D"),
        ("#prices:~:text=old", "New", "#prices:~:text=New"),
        ("", "a b c d e f g h i j k l m", "#:~:text=a%20b%20c%20d%20e%20f,h%20i%20j%20k%20l%20m"),
        ("", " ", ""),
    ],
)
def test_fragment_url(fragment, quote, expected):
    assert (
        fragment_url(f"https://acme.example/vs?a=1{fragment}", quote)
        == f"https://acme.example/vs?a=1{expected}"
    )


@given(WORDS)
def test_a_fragment_holds_the_ends_of_the_quote_and_no_syntax(words):
    quote = " ".join(words)
    directive = fragment_url("https://acme.example/", quote).partition("#:~:text=")[2]
    assert re.fullmatch(r"[\w%]+(,[\w%]+)?", directive, re.ASCII)
    terms = [unquote(term) for term in directive.split(",")]
    assert quote.startswith(terms[0]) and quote.endswith(terms[-1])
