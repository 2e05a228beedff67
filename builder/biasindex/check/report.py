"""A checked page in words, for a terminal."""

from collections.abc import Iterator
from pathlib import Path

from biasindex import method
from biasindex.check.result import UNCLEAR_TYPE, PageResult
from biasindex.formatting import ANSWER_WORDS, EVIDENCE_WORDS, finding, probability_text, row_cells
from biasindex.judge.measured import measured_table
from biasindex.judge.share import Share
from biasindex.judge.verdict import Assessment, Evidence, JudgeIdentity

_INDENT = " " * 12
_ENTRIES_SHOWN = 10


def page_report(result: PageResult) -> str:
    lines = [result.request.label, *([result.title] if result.title else [])]
    if result.verdict is None:
        lines.append("Not judged.")
    else:
        lines += _verdict_lines(result, result.verdict.assessment)
    lines += ["", *_ranking_lines(result)]
    # Each is one line: text from a page or a list must not pose as a line of the report.
    return "\n".join(" ".join(line.splitlines()) for line in lines) + "\n"


def disclaimer(judge: JudgeIdentity, project: Path) -> str:
    table = measured_table(judge.name, judge.model, judge.method_version, project)
    given = f"A model gave these answers (judge {judge.name}, {judge.model}). Claims are not fact-checked."
    if table is None:
        how = f"biasindex benchmark run LABELS --judge {judge.name} --save"
        return f"{given}\nThis judge's agreement with labelled pages is unmeasured. To measure it: {how}"
    questions = [row for row in table.rows if row.key in method.QUESTION_KEYS]
    right = _pooled([row.precision for row in questions if row.precision])
    raised = _pooled([row.recall for row in questions if row.recall])
    measured = (
        f"When it was measured, {right} of its flags were right, and it raised {raised} of the true ones."
    )
    return f"{given}\n{measured} {table.measured_on}"


def _pooled(shares: list[Share]) -> Share:
    return Share(sum(share.count for share in shares), sum(share.of for share in shares))


def _verdict_lines(result: PageResult, assessment: Assessment) -> Iterator[str]:
    sure = f"{probability_text(assessment.page_type_confidence)} sure"
    if result.page_type == UNCLEAR_TYPE:
        yield f"Page type: unclear. It may be a competitor comparison, but the judge is only {sure}."
    elif assessment.page_type_confidence is None:
        yield f"Page type: {assessment.page_type}. {method.PAGE_TYPES[assessment.page_type]}."
    else:
        sure += "" if assessment.is_scored else " that it is no competitor comparison"
        yield f"Page type: {assessment.page_type} ({sure}). {method.PAGE_TYPES[assessment.page_type]}."
    if (answers := result.answers) is None:
        yield "No score: only competitor comparisons are scored."
        return
    if assessment.rivals:
        yield f"Rivals: {', '.join(assessment.rivals)}"
    unclear = f", and {count} unclear" if (count := result.count("unclear")) else ""
    yield f"Red flags: {result.red_flags} of {len(method.QUESTIONS)}{unclear}"
    for question in method.QUESTIONS:
        yield ""
        yield from _answer_lines(result, assessment, question, answers[question.key])


def _answer_lines(
    result: PageResult, assessment: Assessment, question: method.Question, answer: method.Answer
) -> Iterator[str]:
    probability = assessment.probabilities.get(question.key)
    odds = "" if probability is None else f" ({probability_text(probability)} likely a red flag)"
    yield f"  {ANSWER_WORDS[answer]:<10}{question.name}{odds}"
    quotes = result.evidence(question.key)
    place = "" if quotes or answer == "no" else _place(result, result.title_line)
    yield _INDENT + place + answer_words(result, question)
    for evidence in quotes:
        yield _INDENT + _place(result, result.line_of(evidence)) + quote_words(evidence)
        if link := result.link_to(evidence):
            yield f"{_INDENT}  {link}"
    if advice := result.advice(question.key):
        yield f"{_INDENT}{'To clear it' if answer == 'yes' else 'To settle it'}: {advice}"


def _place(result: PageResult, line: int | None) -> str:
    """As editors and terminals know how to open it."""
    if line is None:
        return ""
    return f"{result.request.file}:{line}: " if result.request.file else f"Line {line}: "


def answer_words(result: PageResult, question: method.Question) -> str:
    if result.verdict and (reason := result.verdict.assessment.withheld.get(question.key)):
        return f"{method.WITHHELD_REASONS[reason]}, so this does not count."
    return finding(question, (result.answers or {})[question.key])


def quote_words(evidence: Evidence) -> str:
    label = EVIDENCE_WORDS[evidence.kind]
    if cells := row_cells(evidence.quote, evidence.column):
        named = (f'{heading}: "{cell}"' if heading else f'"{cell}"' for heading, cell in cells)
        return f"{label}, in a table row: {' | '.join(named)}"
    axes = ("row", evidence.row), ("column", evidence.column)
    place = ", ".join(f'{axis} "{name}"' for axis, name in axes if name)
    return f'{label}: "{evidence.quote}"' + (f" (table {place})" if place else "")


def promotion_words(result: PageResult) -> str:
    found = result.self_promotion
    place = "first" if found.own_position == 1 else "second"
    return f"Self-promotion: the publisher ranks itself {place} ({found.confidence} confidence)."


def _ranking_lines(result: PageResult) -> Iterator[str]:
    found = result.self_promotion
    if not result.publisher_known or (result.verdict is None and not found.entries):
        yield "Self-promotion: not checked."
    elif found.confidence:
        yield _place(result, result.own_entry_line) + promotion_words(result)
    else:
        place = f" The publisher is in place {found.own_position}." if found.own_position > 1 else ""
        yield f"Self-promotion: not found.{place}"
    if found.entries:
        shown = [f"{place}. {name}" for place, name in enumerate(found.entries[:_ENTRIES_SHOWN], 1)]
        more = len(found.entries) - len(shown)
        yield f"Ranking: {', '.join(shown)}" + (f" and {more} more" if more else "")
