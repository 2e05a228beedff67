"""A checked page as GitHub Actions commands, which mark its lines in a pull request."""

import os
from collections.abc import Iterator

from biasindex import method
from biasindex.check.gate import GateOutcome, warnings_beside
from biasindex.check.report import answer_words, promotion_words, quote_words
from biasindex.check.result import PageResult
from biasindex.formatting import ANSWER_WORDS

# The passages that a writer should change. Others only explain an answer.
_AT_FAULT = ("taken_back", "vague")
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(result: PageResult, outcome: GateOutcome | None) -> Iterator[str]:
    """A flag is an error on a page that fails the gate, and a warning on any other."""
    failed = outcome is not None and not outcome.passed
    if result.error:
        yield _command("error", result, None, "Not judged", str(result.error))
    elif outcome and failed:
        yield _command("error", result, result.title_line, "Failed the gate", outcome.reason)
    for warning in warnings_beside(result, outcome):
        yield _command("warning", result, result.title_line, "Check the settings or the page", warning)
    for question in method.QUESTIONS:
        answer = (result.answers or {}).get(question.key, "no")
        if answer != "no":
            level = "notice" if answer == "unclear" else "error" if failed else "warning"
            yield from _on_answer(result, question, answer, level)
    if result.self_promotion.confidence:
        yield _command("notice", result, result.own_entry_line, "Self-promotion", promotion_words(result))


def _on_answer(result: PageResult, question: method.Question, answer: str, level: str) -> Iterator[str]:
    title = f"{ANSWER_WORDS[answer]}: {question.name}"
    message = f"{answer_words(result, question)}\n{result.advice(question.key)}"
    # Uneven scrutiny is a fault of the whole page.
    quotes = () if question.key == "uneven_scrutiny" else result.evidence(question.key)
    at_fault = [quote for quote in quotes if quote.kind in _AT_FAULT]
    for quote in at_fault:
        line = result.line_of(quote) or result.title_line
        yield _command(level, result, line, title, f"{quote_words(quote)}\n{message}")
    if not at_fault:
        yield _command(level, result, result.title_line, title, message)


def _command(level: str, result: PageResult, line: int | None, title: str, message: str) -> str:
    place: dict[str, object] = {}
    if file := result.request.file:
        from_root = os.path.relpath(file, os.environ.get("GITHUB_WORKSPACE"))
        place = {"file": from_root.replace(os.sep, "/"), "line": line or 1}
    else:
        message = f"{result.request.label}: {message}"
    fields = (
        f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in (place | {"title": title}).items()
    )
    return f"::{level} {','.join(fields)}::{message.translate(_IN_MESSAGE)}"
