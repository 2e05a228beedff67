"""The words for answers and figures that the site and the terminal share."""

import re

from biasindex import method

ANSWER_WORDS = {"yes": "Red flag", "no": "No flag", "unclear": "Unclear"}
EVIDENCE_WORDS = {
    "credit": "Credit to a rival",
    "exit": "Points to a rival",
    "admission": "Admission",
    "taken_back": "Taken back",
    "vague": "Vague criticism",
    "specific": "Checkable criticism",
    "chosen": "Chosen by the editor",
}
_BETWEEN_CELLS = re.compile(r"(?<!\S)\|(?!\S)")


def bare_url(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def probability_text(probability: float | None) -> str:
    """Whole percents, unless rounding would put an unclear answer on a threshold."""
    if probability is None:
        return "no answer"
    rounded = round(probability, 2)
    if rounded in (0, 1) and probability != rounded:
        return ">99%" if rounded else "<1%"
    same_side = method.answer_for(rounded) == method.answer_for(probability)
    return f"{rounded:.0%}" if same_side else f"{probability:.1%}"


def finding(question: method.Question, answer: str) -> str:
    unclear = "The model could not tell, so this does not count."
    return {"yes": question.flagged, "no": question.fair}.get(answer, unclear)


def row_cells(quote: str, column: str) -> list[tuple[str, str]]:
    """Each heading with its cell, if the quote is a whole table row. A clipped row has its first cells."""
    if "|" not in column:
        return []
    headings, cells = ([cell.strip() for cell in _BETWEEN_CELLS.split(text)] for text in (column, quote))
    if len(headings) < 2 or len(cells) < 2:
        return []
    # A heading over the wrong cell would misquote the table, so cells that don't pair up get none.
    is_clipped = len(cells) < len(headings) and len(quote) > method.MAX_QUOTE_CHARS / 2
    return list(
        zip(headings if len(cells) == len(headings) or is_clipped else [""] * len(cells), cells, strict=False)
    )


def standing_words(standing: str, rank: int | None) -> str:
    """A rank never stands without saying that first is worst."""
    if not rank:
        return method.STANDINGS[standing]
    return f"Ranked {ordinal(rank)}" + (", the worst" if rank == 1 else " worst")
