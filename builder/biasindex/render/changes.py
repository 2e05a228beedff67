"""What happened to a company in one run, in words."""

from biasindex.rank.index import Row
from biasindex.render.templating import Templates
from biasindex.wording import counted, standing_words


def described(templates: Templates, change: Row) -> Row:
    """The details have no relative link, so pages and feeds share them."""
    details = templates.macro("parts/change.html", "details")(change) if change["pages"] else ""
    return change | {"headline": _headline(change), "details": details}


def _headline(change: Row) -> str:
    before, after = change["before"], change["after"]
    now = _as_state(after)
    if change["cause"] == "first_check":
        flags, pages = counted(after["red_flags"], "red flag"), counted(after["pages_scored"], "scored page")
        return f"First checked: {now}" + (f", with {flags} on {pages}." if after["pages_scored"] else ".")
    was = _as_state(before)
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
    if after["standing"] == "not_measured":
        return f"No longer measured (was {was}): its pages could not be read."
    went = (
        f"stayed at {after['red_flags']:,}" if before["red_flags"] == after["red_flags"] else f"went {flags}"
    )
    if change["became_fair"]:
        return f"New fair player (was {was}): red flags {went}."
    unread = (
        f", with {counted(change['pages_unscored'], 'page')} no longer scored"
        if change["pages_unscored"]
        else ""
    )
    return f"Red flags {went}{unread}; {move}."


def _as_state(figures: Row) -> str:
    """A standing as it reads after "now" or "was"."""
    worded = {None: "not listed", "fair_player": "a fair player", "too_few_pages": "short of pages to rank"}
    worded["no_comparisons"] = "without comparisons"
    return worded.get(figures["standing"]) or standing_words(figures["standing"], figures["rank"]).lower()
