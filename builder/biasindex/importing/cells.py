"""One cell of a release to one value. Each parser raises ValueError with the cause and the fix."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from typing import TypeVar

from pydantic import TypeAdapter

from biasindex import method
from biasindex.domains import site_of, url_host
from biasindex.errors import InputError
from biasindex.importing.release import PlacedRow
from biasindex.inputs import TRUTH, as_key, one_of

T = TypeVar("T")

NOT_IMPORTED = " Nothing was imported."
USERS_PAGE = "users_page"
_NAMES = TypeAdapter(list[str])
_NOTHING = frozenset(("", "NA", "N/A", "n/a", "NULL", "null", "None", "\\N"))
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+@-])")
# The reference words its skip reasons freely. One that fits none of these counts as unread, and so does one
# that also fits a failure: the reasons that add no doubt come last.
_SKIP_WORDINGS = {
    "gone": re.compile(r"(?<!\d)(404|410)(?!\d|_?m?s\b)"),
    "not_checked": re.compile(r"(not_(yet_)?|un)checked"),
    "too_short": re.compile(r"short|thin|little|empty|no_(readable_)?text"),
    "robots": re.compile(r"robots"),
    "off_site": re.compile(r"off_?(site|domain|host)|redirect\w*_(off|to)"),
    "blocked": re.compile(r"401|403|429|block"),
    "not_a_page": re.compile(r"no[nt]_html|pdf"),
    "fetch_failed": re.compile(r"^\d+$|http|fetch|time[d_]*out|connect|fail|error"),
    USERS_PAGE: re.compile(r"template|user_?(generated|content|page|publish)|ugc"),
    "copy": re.compile(r"markdown|\.md|duplicate"),
    "not_english": re.compile(r"lang|english"),
}
_ADDRESS = re.compile(r"https?://\S*|(?<!\S)/\S*")


def cell(row: PlacedRow, column: str, parse: Callable[[str], T]) -> T | None:
    typed = row[1].get(column, "")
    if typed in _NOTHING:
        return None
    try:
        return parse(typed)
    except ValueError as error:
        raise problem(row[0], column, str(error)) from None


def required_cell(row: PlacedRow, column: str, parse: Callable[[str], T]) -> T:
    if (value := cell(row, column, parse)) is None:
        raise problem(row[0], column, "empty. Fill it in, or remove the row")
    return value


def problem(place: str, column: str, cause: str) -> InputError:
    stop = "" if cause.endswith((".", "?")) else "."
    return InputError(f"{place}, column {column}: {cause}{stop}{NOT_IMPORTED}")


@lru_cache(maxsize=4096)
def probability(typed: str) -> float:
    try:
        number = float(typed.removesuffix("%").replace(",", ".")) / (100 if typed.endswith("%") else 1)
    except ValueError:
        number = -1
    if not 0 <= number <= 1:
        raise ValueError(f"{typed!r} is not a probability. Give a number from 0 to 1.")
    return round(number, method.PROBABILITY_DIGITS)


def whole_number(typed: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,9})([.,]0{1,2})?", typed)):
        raise ValueError(f"{typed!r} is not a whole number. Write digits only.")
    return int(match[1])


def count(typed: str) -> int:
    """With any separator between its thousands."""
    return whole_number(re.sub(r"[\s,.'’](?=\d{3})", "", typed))


def site(url: str) -> str:
    """Only a whole http(s) address will do: it becomes a link."""
    url_host(url)
    return site_of(url)


def digest(typed: str) -> str:
    if not re.fullmatch(r"\w[\w:+/=-]{0,200}", typed):
        raise ValueError(f"{typed[:80]!r} is not a hash. Leave the cell empty.")
    return typed


def truth(typed: str) -> bool:
    if typed.lower() not in TRUTH:
        raise ValueError(f"{typed!r} is neither 1 nor 0.")
    return TRUTH[typed.lower()]


def text(typed: str) -> str:
    """Takes off the apostrophe with which an export keeps a spreadsheet from running a cell."""
    return _FORMULA_GUARD.sub("", typed)


def names(typed: str) -> list[str]:
    """A JSON list, as in the SQLite release, or names joined with |."""
    try:
        return _NAMES.validate_json(typed) if typed.startswith("[") else text(typed).split("|")
    except ValueError:
        raise ValueError(f"{typed[:80]!r} is not a list. Join the names with |.") from None


def _one_of(kind: str, words: Collection[str]) -> Callable[[str], str]:
    return lru_cache(maxsize=64)(partial(one_of, kind, words))


page_type = _one_of("page type", method.PAGE_TYPES)
status = _one_of("status", ("ok", "unreachable", "no_sitemap"))
answer = _one_of("answer", ("yes", "no", "unclear"))
_question = _one_of("question", method.QUESTION_KEYS)
_withheld_reason = _one_of("reason", method.WITHHELD_REASONS)


def withheld(typed: str) -> dict[str, str]:
    """`question:reason` pairs joined with |."""
    pairs = (pair.partition(":") for pair in typed.split("|"))
    return {_question(question): _withheld_reason(reason) for question, _, reason in pairs}


def judge_name(typed: str) -> str:
    if not typed.isalnum():
        raise ValueError(f"{typed!r} is not a judge's name, such as local.")
    return typed


def skip_reason(typed: str) -> str:
    reason = as_key(_ADDRESS.sub("", typed))
    if reason in method.SKIP_REASONS:
        return reason
    fitting = (ours for ours, wording in _SKIP_WORDINGS.items() if wording.search(reason))
    return next(fitting, "skipped_by_source")
