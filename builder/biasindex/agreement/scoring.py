"""Labels and a judge's readings to the rows of an agreement table."""

from collections.abc import Iterable, Mapping

from biasindex import method
from biasindex.judge.measured import Row
from biasindex.judge.share import Share
from biasindex.judge.verdict import Assessment

# A page's five labels by question key, True being the red flag. None: it is no competitor comparison.
Flags = Mapping[str, bool] | None
_Answers = Mapping[str, method.Answer] | None
_Page = tuple[Flags, _Answers]


def agreement_rows(pages: Iterable[tuple[Flags, Assessment | None]]) -> tuple[Row, ...]:
    """A page with no assessment, or of unclear type, counts as the site shows it: as not scored.

    Agreement rests on the pages that both sides call a comparison, and leaves out unclear answers.
    Precision and recall rest on every page, so a flag on a page that is no comparison is wrong.
    """
    answered = [(flags, _answers(assessment)) for flags, assessment in pages]
    comparisons = [(flags, answers) for flags, answers in answered if flags and answers]
    near = (
        abs(sum(flags.values()) - list(answers.values()).count("yes")) <= 1 for flags, answers in comparisons
    )
    unclear = (answer == "unclear" for _, answers in comparisons for answer in answers.values())
    types = [(bool(flags), bool(answers)) for flags, answers in answered]
    return (
        _row("page_type", decided=types, every_page=types),
        *(_question_row(key, answered) for key in method.QUESTION_KEYS),
        Row("score_within_one", _share(near)),
        Row("unclear", _share(unclear)),
    )


def _answers(assessment: Assessment | None) -> _Answers:
    return assessment.answers if assessment and assessment.is_scored else None


def _question_row(key: str, pages: list[_Page]) -> Row:
    decided = [
        (flags[key], answers[key] == "yes")
        for flags, answers in pages
        if flags and answers and answers[key] != "unclear"
    ]
    every_page = [
        (bool(flags and flags[key]), bool(answers and answers[key] == "yes")) for flags, answers in pages
    ]
    return _row(key, decided, every_page)


def _row(key: str, decided: list[tuple[bool, bool]], every_page: list[tuple[bool, bool]]) -> Row:
    """Each pair is what the label says and what the judge says."""
    positives = sum(label for label, _ in decided)
    return Row(
        key,
        result=_share(label == said for label, said in decided),
        majority=Share(max(positives, len(decided) - positives), len(decided)),
        precision=_share(label for label, said in every_page if said),
        recall=_share(said for label, said in every_page if label),
    )


def _share(outcomes: Iterable[bool]) -> Share:
    counted = list(outcomes)
    return Share(sum(counted), len(counted))
