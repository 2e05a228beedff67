"""`--max-flags`: a page passes only when all of it was judged and its verdict can be relied on."""

from typing import NamedTuple

from biasindex import method
from biasindex.check.result import PageResult
from biasindex.judge.verdict import Assessment

# Whose page it is makes no difference to these.
_ABOUT_NO_PRODUCT = ("educational", "hub", "other")


class GateOutcome(NamedTuple):
    passed: bool
    reason: str


def apply_gate(result: PageResult, max_flags: int, *, count_unclear: bool = False) -> GateOutcome:
    """Unclear answers count as flags when asked, and when no answer at all was decided."""
    if result.skipped:
        return GateOutcome(True, result.skipped)
    if result.verdict is None:
        return GateOutcome(False, "It could not be read or judged.")
    if doubt := _doubt(result, result.verdict.assessment):
        return GateOutcome(False, doubt)
    if result.red_flags is None:
        return GateOutcome(True, f"It has no score: its type is {result.page_type}, not {method.COMPARISON}.")
    unclear = result.count("unclear")
    counted = count_unclear or unclear == len(method.QUESTIONS)
    total = result.red_flags + (unclear if counted else 0)
    doubt = f" Unclear answers: {unclear} ({'counted' if counted else 'not counted'})." if unclear else ""
    return GateOutcome(total <= max_flags, f"Red flags: {result.red_flags} (limit {max_flags}).{doubt}")


def warnings_beside(result: PageResult, outcome: GateOutcome | None) -> list[str]:
    """Those that the gate's reason doesn't already give."""
    return [warning for warning in result.warnings if outcome is None or warning not in outcome.reason]


def _doubt(result: PageResult, assessment: Assessment) -> str | None:
    """Why the verdict can't be relied on, whatever it says."""
    if result.misspelt or (result.publisher_absent and assessment.page_type not in _ABOUT_NO_PRODUCT):
        return result.naming_problem
    if result.truncated:
        return "Its end was not read. Shorten it, or split it."
    if assessment.is_scored:
        return None
    if not result.publisher_known:
        return "It has no score, and its publisher is unknown. Give --publisher or --url."
    if not assessment.is_sure:
        return "It has no score: the judge is not sure what type of page it is."
    return result.trouble and f"It has no score, and may be incomplete. {result.trouble}"
