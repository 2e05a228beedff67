from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex import method
from biasindex.agreement.published import reproduce_published
from biasindex.agreement.scoring import agreement_rows
from biasindex.errors import InputError
from biasindex.judge.measured import Row, measured_table, save_table
from biasindex.judge.share import Share
from biasindex.judge.verdict import Assessment, JudgeIdentity

PUBLISHED = {
    "panel": [(158, 164), (74, 93), (91, 97), (79, 85), (70, 79), (75, 79), (88, 100), (67, 500)],
    "original": [(156, 164), (78, 91), (86, 95), (75, 83), (70, 78), (69, 78), (81, 98), (65, 490)],
}
FLAGGED, CLEAN = (dict.fromkeys(method.QUESTION_KEYS, flag) for flag in (True, False))


def saying(probability, sure=1.0):
    return Assessment(method.COMPARISON, sure, dict.fromkeys(method.QUESTION_KEYS, probability))


def test_every_published_cell_is_reproduced():
    found = reproduce_published()
    cells = {each.basis: [(row.result.count, row.result.of) for row in each.table.rows] for each in found}
    assert cells == PUBLISHED
    assert not any(each.differences for each in found)
    missed = [row.key for row in found[0].table.rows if not row.met]
    assert missed == ["best_at_everything", "vague_attacks", "score_within_one"]


def test_a_cell_that_differs_is_named():
    panel = reproduce_published()[0]
    (difference,) = replace(panel, published=panel.published | {"unclear": Share(1, 500)}).differences
    assert "Unclear answers" in difference and "1 of 500" in difference


def test_the_reference_table_belongs_to_its_wording_alone():
    assert measured_table("reference", "gpt-6-luna", "v8") == reproduce_published()[0].table
    assert "The Bias Index" in measured_table("reference", "gpt-6-luna", "v8").measured_on
    assert measured_table("reference", "gpt-6-luna", "v9") is None
    assert measured_table("luna", "gpt-6-luna", method.METHOD_VERSION) is None


def test_what_each_figure_counts():
    page_type, question, *_, near, unclear = agreement_rows(
        [
            (FLAGGED, saying(0.8)),
            (FLAGGED, saying(None)),
            (FLAGGED, saying(0.9, sure=0.79)),
            (FLAGGED, None),
            (CLEAN, saying(0.9)),
            (CLEAN, saying(0.2)),
            (None, saying(0.9)),
            (None, None),
        ]
    )
    assert page_type.result == Share(5, 8)
    assert question == Row("best_at_everything", Share(2, 3), Share(2, 3), Share(1, 3), Share(1, 4))
    assert (near.result, unclear.result) == (Share(2, 4), Share(5, 20))


def test_nothing_measured_meets_no_target():
    rows = agreement_rows([])
    assert not any(row.met for row in rows)
    assert (str(rows[0].result), rows[0].result.interval_text) == ("n/a (0 of 0)", "n/a")


def test_targets_are_met_exactly_and_before_rounding():
    assert Row("vague_attacks", Share(9, 10)).met and not Row("vague_attacks", Share(70, 78)).met
    assert Row("unclear", Share(15, 100)).met and not Row("unclear", Share(151, 1000)).met


def test_wilson_interval():
    assert Share(8, 10).interval == pytest.approx((49.02, 94.33), abs=0.01)


@given(st.integers(0, 500), st.integers(1, 500))
def test_an_interval_holds_its_estimate(count, of):
    share = Share(min(count, of), of)
    low, high = share.interval
    assert 0 <= low < high <= 100 and low - 1e-9 <= share.percent <= high + 1e-9


def test_a_saved_table_is_found_for_that_model_only(tmp_path):
    table = replace(reproduce_published()[0].table, judge=JudgeIdentity("chat", "../org/tiny:1b", "1"))
    path = save_table(table, tmp_path)
    assert path.parent == tmp_path / "site" / "agreement"
    assert measured_table("chat", "../org/tiny:1b", "1", tmp_path) == table
    assert measured_table("chat", "huge", "1", tmp_path) is None
    path.write_text(path.read_text().replace('"count": 158', '"count": 999'))
    with pytest.raises(InputError, match=path.name):
        measured_table("chat", "huge", "1", tmp_path)
