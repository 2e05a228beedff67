"""Figures put into sentences. Pages, JSON, feeds and llms.txt all use these, so they agree."""

from collections.abc import Iterable
from datetime import date
from functools import cache

from biasindex import method
from biasindex.formatting import ANSWER_WORDS, bare_url, counted, ordinal, standing_words
from biasindex.judge.measured import REFERENCE_JUDGE
from biasindex.rank.index import Row
from biasindex.render.judge_accuracy import flag_record
from biasindex.render.site import JudgeKey, Site, judge_key

REASON_WORDS = {
    **method.PAGE_TYPES,
    **{key: reason.words for key, reason in method.SKIP_REASONS.items()},
    "removed": "The editor stopped checking it",
}
SUBJECT_NAMES = {
    **{question.key: question.name for question in method.QUESTIONS},
    "page_type": "Page type",
    "self_promotion": "Ranks itself first",
}
# By the fates of the corrections that are published.
CORRECTION_ENDINGS = {
    "applied": "",
    "lapsed": ", since lapsed",
    "awaiting": ", since lapsed",
    "replaced": ", since replaced",
}
_MAX_TITLE_CHARS = 200
_SMALL_WORDS = {"ai": "AI", "crm": "CRM", "hr": "HR", "seo": "SEO", "api": "API"}


@cache
def long_date(iso: str | None) -> str:
    if not iso:
        return "an unknown date"
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%B %Y}"


@cache
def category_name(typed: str) -> str:
    """`project_management` reads as "Project management"; a name typed with capitals is left alone."""
    if typed != typed.lower():
        return typed
    name = " ".join(_SMALL_WORDS.get(word, word) for word in typed.replace("_", " ").split())
    return name[:1].upper() + name[1:]


standing = standing_words


def page_name(page: Row) -> str:
    return (page["title"] or "")[:_MAX_TITLE_CHARS] or bare_url(page["url"])


def judge_name(judge: JudgeKey) -> str:
    name, model, version = judge
    if name == REFERENCE_JUDGE.name:
        return f"{model} (imported, method {version})"
    if name == "local":
        return f"the local model (weights {model[:6]}, method {version})"
    return f"{model} ({name}, method {version})"


def caveat(site: Site, judges: Iterable[Row]) -> str:
    """Stands wherever a score is shown."""
    keys = [judge_key(judge) for judge in judges]
    if not keys:
        return "Claims are not fact-checked."
    records = dict.fromkeys(_record(site, key, named=len(keys) > 1) for key in keys)
    return " ".join(["A model gave these answers, and claims are not fact-checked.", *records])


def _record(site: Site, judge: JudgeKey, *, named: bool) -> str:
    if not (table := site.agreement[judge]):
        return f"Agreement with labelled pages is unmeasured for {judge_name(judge)}."
    record = flag_record(table)
    right = (
        f"{record.right.percent_text} of its red flags were right"
        if record.right.of
        else "it raised no red flag"
    )
    missed = f", and it missed {record.missed.percent_text} of true ones" if record.missed.of else ""
    return f"In tests{f' of {judge_name(judge)}' if named else ''}, {right}{missed}."


def with_notice(site: Site, text: str) -> str:
    """For feeds and JSON, which have no masthead to show the notice."""
    return f"{text} {site.notice}".strip()


def quiet_week(edition: Row) -> str:
    checked = counted(edition["companies_checked"], "company was", "companies were")
    kept = edition["pages_not_rechecked"]
    unseen = f" But {counted(kept, 'page')} could not be rechecked." if kept else ""
    return f"Nothing changed: {checked} checked, and no answer or standing moved.{unseen}"


def correction_headline(corrected: Row) -> str:
    """What the editor changed on one day, in editions that were already out."""
    happenings = (
        ("flags_retracted", "red flag", "retracted"),
        ("pages_unscored", "page", "no longer scored"),
        ("self_rankings_retracted", "self-ranking", "retracted"),
        ("flags_raised", "red flag", "added"),
        ("others", "other answer", "changed"),
    )
    done = [f"{counted(corrected[key], noun)} {what}" for key, noun, what in happenings if corrected[key]]
    listed = ", ".join(done) if done[1:] else done[0].replace("other ", "")
    return f"Correction: {listed}. It changes the editions from {long_date(corrected['since'])} on."


def ruling(subject: str, value: str) -> str:
    """An answer on any subject that the editor can rule on."""
    if subject in method.QUESTION_KEYS:
        return ANSWER_WORDS[value].lower()
    if subject == "self_promotion":
        return {"unclear": "not checked", "second": "no, second"}.get(value, value)
    return value.replace("_", " ")


def standing_reason(company: Row) -> str:
    """Why the company stands where it does, without its name or a closing stop."""
    pages = counted(company["competitor_comparisons_scored"], "scored page")
    tally = f"{counted(company['red_flags_total'] or 0, 'red flag')} on {pages}"
    match company["standing"]:
        case "fair_player" if not company["red_flags_total"]:
            return f"no red flag on {pages}"
        case "ranked" | "fair_player":
            return f"{tally}, or {company['red_flags_per_page']:.2f} a page{_without_copies(company)}"
        case "too_few_pages":
            return f"{tally}{_without_copies(company)}, and a standing needs {method.MIN_SCORED_PAGES} pages"
        case "no_comparisons" if company["pages_checked"]:
            checked = counted(company["pages_checked"], "address", "addresses")
            return f"no comparison was found at the {checked} checked"
        case "no_comparisons":
            return "no page that looks like a comparison was found"
        case "too_unclear":
            return _doubts(company)
    return _why_not_measured(company)


def summary(company: Row) -> str:
    """The one-sentence verdict."""
    name = " ".join(company["company"].split())
    place = f"{ordinal(company['rank'] or 0)} of {company['companies_ranked']:,}"
    opening = {
        "ranked": f"ranks {place} for most red flags",
        "fair_player": "is a fair player",
        "too_unclear": "is too unclear to call",
        "too_few_pages": "has too few pages to rank",
        "no_comparisons": "has no comparisons to score",
        "not_measured": "was not measured",
    }[company["standing"]]
    reason = standing_reason(company)
    if company["rank"]:
        reason = reason.replace(" red flags", "", 1)
    sample = "In this sample, " if company["sample"] else ""
    return f"{sample}{name} {opening}: {reason}{_reservations(company)}."


def _without_copies(company: Row) -> str:
    if company["distinct_pages"] == company["competitor_comparisons_scored"]:
        return ""
    flags, pages = counted(company["distinct_red_flags"], "flag"), counted(company["distinct_pages"], "page")
    return f" ({flags} on {pages}, with copies counted once)"


def _reservations(company: Row) -> str:
    """What a reader of the sentence alone must not miss."""
    if company["standing"] not in ("ranked", "fair_player", "too_few_pages"):
        return ""
    reservations = []
    if company["answers_unclear"]:
        ending = ", which would end that standing" if company["standing_in_doubt"] else ""
        reservations.append(
            f"unclear answers could bring the total to {company['red_flags_at_most']:,}{ending}"
        )
    if company["pages_unread"]:
        reservations.append(f"{counted(company['pages_unread'], 'more page')} could not be read or judged")
    if company["pages_not_rechecked"]:
        reservations.append(f"{counted(company['pages_not_rechecked'], 'page')} could not be rechecked")
    return "".join(f"; {reservation}" for reservation in reservations)


def _doubts(company: Row) -> str:
    checked, rate = counted(company["pages_checked"], "page"), company["expected_flags_per_page"] or 0
    unclear = f"{company['answers_unclear']:,} of {company['answers_total']:,} answers are unclear"
    if rate > method.FAIR_FLAGS_PER_PAGE:
        unclear += f", and counted by their probability they bring it to {rate:.2f} flags a page"
    reasons = {
        "partly_discovered": "part of its site could not be searched",
        "names": "we could not tell which of the products on its pages are its own",
        "unread_pages": f"{company['pages_unread']:,} of its {checked} could not be read or judged",
        "unclear_answers": unclear,
    }
    return "; ".join(reasons[doubt] for doubt in company["doubts"]) + _without_copies(company)


def _why_not_measured(company: Row) -> str:
    if company["self_promotion_only"]:
        return "it was checked for self-promotion only, and not asked the five questions"
    return {
        "unreachable": "its site blocked the crawler or could not be reached",
        "no_sitemap": "it has no sitemap in which to find its pages",
        "ok": "none of its pages could be read",
    }[company["status"]]
