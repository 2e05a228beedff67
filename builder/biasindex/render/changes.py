"""What happened to a company in one run, in words."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import orjson

from biasindex.formatting import counted
from biasindex.rank.index import Row
from biasindex.render import figure_sentences
from biasindex.render.pagination import Sheet, fill_sheets, in_chunks
from biasindex.render.templating import Templates, root_from

# These causes say nothing of a company's own pages, so `changes/` lists them briefly.
_MINOR_CAUSES = ("others", "first_check")
_MINOR_A_LIST = 200
_ANSWERS_A_PART = 20


def described(templates: Templates, change: Row, root: str) -> Row:
    """`root` leads to the site's root from where the change is shown."""
    change = change | {"pages": orjson.loads(change["pages"])}
    details = templates.macro("parts/change.html", "details")(change, root) if change["pages"] else ""
    return change | {"headline": _headline(change), "details": details}


def history_sheets(templates: Templates, path: str, changes: list[Row], corrected: list[Row]) -> list[Sheet]:
    dated, correction = (templates.macro("parts/change.html", name) for name in ("dated", "correction"))

    def render(record: Row, sheet: Sheet) -> str:
        root = root_from(path + sheet.folder)
        if "cause" not in record:
            return correction(record, root, not sheet.records)
        return dated(described(templates, record, root), not sheet.records)

    parts = [part for each in corrected for part in correction_parts(each)]
    return list(fill_sheets(sorted(parts + changes, key=itemgetter("day"), reverse=True), render))


def correction_parts(corrected: Row) -> list[Row]:
    """One day's corrections to a company, in parts small enough for a sheet or a feed's entry."""
    answers = corrected["answers"]
    return [
        corrected | {"part": part, "answers": some, "answers_elsewhere": len(answers) - len(some)}
        for part, some in enumerate(in_chunks(answers, _ANSWERS_A_PART))
    ]


def edition_sheets(
    templates: Templates, path: str, editions: list[Row], changes: list[Row]
) -> Iterator[Sheet]:
    """Each record has its edition's `run` and some `changes`. A quiet edition's one record has none."""
    named, minor = (templates.macro("parts/change.html", name) for name in ("named", "minor"))

    def render(record: Row, sheet: Sheet) -> str:
        root = root_from(path + sheet.folder)
        if not record["changes"]:
            return ""
        if (first := record["changes"][0])["cause"] in _MINOR_CAUSES:
            return minor(record["changes"], root)
        return named(described(templates, first, root), root, not sheet.records)

    by_run = {run: list(own) for run, own in groupby(changes, itemgetter("run"))}
    records = (
        {"run": edition["run"], "changes": entry}
        for edition in editions
        for entry in _entries(by_run.get(edition["run"], [])) or [[]]
    )
    return fill_sheets(records, render)


def _entries(changes: list[Row]) -> list[list[Row]]:
    entries = []
    for cause, alike in groupby(changes, itemgetter("cause")):
        entries += in_chunks(list(alike), _MINOR_A_LIST if cause in _MINOR_CAUSES else 1)
    return entries


def _headline(change: Row) -> str:
    before, after = change["before"], change["after"]
    now = _as_state(after)
    if change["cause"] == "first_check":
        return f"First checked: {now}{_score(after)}"
    was = _as_state(before)
    # A company that is not measured has no figure to compare, not one of 0.
    if after["standing"] == "not_measured":
        opening = "Still not measured" if was == now else f"No longer measured (was {was})"
        return f"{opening}: its pages could not be read."
    if before["standing"] in (None, "not_measured"):
        return f"Now {now} (was {was}){_score(after)}"
    move = f"still {now}" if was == now else f"now {now} (was {was})"
    flags = f"from {before['red_flags'] or 0:,} to {after['red_flags']:,}"
    match change["cause"]:
        case "others":
            return f"{move.capitalize()}, because other companies' figures changed."
        case "coverage":
            return f"{move.capitalize()}, with no change to any scored page."
        case "names":
            return (
                f"Judged again, because we changed the names that we know it by: red flags {flags}, {move}."
            )
        case "judge":
            return f"The judge or method changed, so the figures don't compare: red flags {flags}, {move}."
    went = (
        f"stayed at {after['red_flags']:,}" if before["red_flags"] == after["red_flags"] else f"went {flags}"
    )
    if change["became_fair"]:
        return f"New fair player (was {was}): red flags {went}."
    besides = [
        f"{counted(change[key], 'page')} {happened}"
        for key, happened in (
            ("pages_unscored", "no longer scored"),
            ("pages_new_unscored", "found but not scored"),
            ("pages_self_ranking", "changed in self-ranking"),
        )
        if change[key]
    ]
    return f"Red flags {went}{', with ' * bool(besides)}{' and '.join(besides)}; {move}."


def _score(figures: Row) -> str:
    flags, pages = counted(figures["red_flags"], "red flag"), counted(figures["pages_scored"], "scored page")
    return f", with {flags} on {pages}." if figures["pages_scored"] else "."


def _as_state(figures: Row) -> str:
    """A standing as it reads after "now" or "was"."""
    worded = {None: "not listed", "fair_player": "a fair player", "too_few_pages": "short of pages to rank"}
    worded["no_comparisons"] = "without comparisons"
    return (
        worded.get(figures["standing"])
        or figure_sentences.standing(figures["standing"], figures["rank"]).lower()
    )
