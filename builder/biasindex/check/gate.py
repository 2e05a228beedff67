"""`--max-flags`: a page passes only when it was judged and its verdict can be relied on."""

from typing import NamedTuple

from biasindex import method
from biasindex.check.result import PageResult


class GateOutcome(NamedTuple):
    passed: bool
    reason: str


def apply_gate(result: PageResult, max_flags: int, *, count_unclear: bool = False) -> GateOutcome:
    """Unclear answers count as flags when asked, and when no answer at all was decided."""
    if result.verdict is None:
        return GateOutcome(False, "It could not be read or judged.")
    if result.red_flags is None:
        return _unscored(result, result.verdict.assessment.is_sure)
    unclear = result.count("unclear")
    counted = count_unclear or unclear == len(method.QUESTIONS)
    total = result.red_flags + (unclear if counted else 0)
    doubt = f" Unclear answers: {unclear} ({'counted' if counted else 'not counted'})." if unclear else ""
    return GateOutcome(total <= max_flags, f"Red flags: {result.red_flags} (limit {max_flags}).{doubt}")


def _unscored(result: PageResult, is_sure: bool) -> GateOutcome:
    if not result.publisher_known:
        return GateOutcome(False, "It has no score, and its publisher is unknown. Give --publisher or --url.")
    if not is_sure:
        return GateOutcome(False, "It has no score: the judge is not sure what type of page it is.")
    return GateOutcome(True, f"It has no score: its type is {result.page_type}, not {method.COMPARISON}.")
