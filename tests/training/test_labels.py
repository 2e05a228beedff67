import json
import random

import numpy as np
import pytest

from biasindex import method
from biasindex.errors import InputError
from biasindex.judge.local.passages import passages_of
from biasindex.judge.verdict import EVIDENCE_KINDS
from training.pages import read_pages
from training.planting import planted
from training.regressions import trees
from training.targets import passage_targets
from training.written import written_pages

PAGE = """# Acme vs Bolt

Bolt is cheaper. It is clunky, though, and has no search.

## Acme

- Free plan

## Bolt

- Free plan

| Feature | Acme | Bolt |
| --- | --- | --- |
| Offline | No | Yes |
"""
FLAGS = dict.fromkeys(method.QUESTION_KEYS, False)


@pytest.fixture
def labelled(tmp_path):
    def read(*lines):
        rows = []
        for number, line in enumerate(lines):
            (tmp_path / f"{number}.md").write_text(PAGE)
            usual = {"url": "https://acme.example/", "page_type": method.COMPARISON, "flags": FLAGS}
            rows.append(json.dumps(usual | {"id": number, "file": f"{number}.md"} | line))
        (tmp_path / "labels.jsonl").write_text("\n".join(rows))
        return read_pages([tmp_path / "labels.jsonl"])

    return read


def marked(page, kind):
    passages = passages_of(page.document)
    column = passage_targets(page, passages)[:, EVIDENCE_KINDS.index(kind)]
    return [(p.text, None if np.isnan(t) else t) for p, t in zip(passages, column, strict=True) if t != 0]


def test_quotes_are_matched_by_their_letters_whole_or_in_part(labelled):
    quotes = {"credit": ["bolt is CHEAPER", "| Offline | No | Yes |"], "specific": ["and has no search"]}
    (page,) = labelled({"quotes": quotes})
    assert marked(page, "credit") == [("Bolt is cheaper.", 1), ("Offline | No | Yes", 1)]
    assert marked(page, "specific") == [("It is clunky, though, and has no search.", 1)]
    assert marked(page, "exit") == []


def test_a_short_quote_that_stands_in_two_places_teaches_neither(labelled):
    (page,) = labelled({"quotes": {"credit": ["Free plan"]}})
    assert marked(page, "credit") == [("Free plan", None)] * 2


def test_without_quotes_only_a_flagged_absence_teaches_the_encoder(labelled):
    (page,) = labelled({"flags": FLAGS | {"no_honest_exit": True}})
    assert marked(page, "exit") == []
    assert {target for _, target in marked(page, "credit") + marked(page, "vague")} == {None}


def test_a_test_vendor_has_no_page_in_training(labelled):
    pages = labelled(
        {"group": "one owner", "split": "Test"},
        {"url": "https://blog.acme.example/"},
        {"url": "https://cog.example/", "group": "one owner"},
        {"url": "https://dyna.example/", "split": "train"},
    )
    assert [page.is_test for page in pages] == [True, True, True, False]


@pytest.mark.parametrize("field", ["split", "group"])
def test_a_vendor_that_would_be_on_both_sides_is_refused(labelled, field):
    with pytest.raises(InputError, match=rf"acme\.example the {field} 'test', and also 'train'"):
        labelled({field: "test"}, {field: "train"})


def test_a_kind_that_does_not_exist_is_named(labelled):
    with pytest.raises(InputError, match=r"labels\.jsonl, page 0.*praise"):
        labelled({"quotes": {"praise": []}})


def test_each_written_page_has_the_flags_that_its_tags_imply():
    for page in written_pages():
        if page.flags:
            absent = [kind not in page.quotes for kind in ("credit", "exit", "admission")]
            assert list(page.flags.values())[:3] == absent, page.id


def test_a_planted_sentence_is_labelled_and_speaks_of_the_pages_own_companies():
    page = next(page for page in written_pages() if page.flags)
    lots, before = random.Random(0), page.document.markdown
    for changed in (planted(page, lots) for _ in range(20)):
        assert "Acme" not in changed.document.markdown and "Bolt" not in changed.document.markdown
        for kind, quotes in changed.quotes.items():
            assert len(marked(changed, kind)) >= len(set(quotes)) >= len(page.quotes.get(kind, ()))
        assert len(changed.document.markdown) > len(before) == len(page.document.markdown)


def test_the_plain_trees_learn_what_scikit_learn_was_shown():
    signs = [{"a": a, "b": b} for a in range(12) for b in range(12)]
    labels = [(row["a"] > 5) != (row["b"] > 3) for row in signs]
    fitted = trees(signs, labels)
    assert [fitted.score(row) > 0 for row in signs] == labels
