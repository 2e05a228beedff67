"""What the figures mean for a reader: the sentences that open a company's page and a head-to-head."""

from biasindex import method
from biasindex.formatting import counted
from biasindex.rank.index import Row
from biasindex.render.figure_sentences import category_name

_ADVICE = {
    "red": "Read its comparisons as advertising.",
    "amber": "Read its comparisons with care: they lean its way.",
    "green": "Its comparisons mostly give rivals their due, though they are still sales pages.",
}
_NO_CALL = "Who is fairer can’t be called"
_WHAT_SETTLES = {
    "partly_discovered": "letting our crawler search its whole site",
    "names": "telling the editor which products are its own",
    "unread_pages": "making its unread pages readable",
    "unclear_answers": "plainer concessions, or an editor’s ruling on its unclear answers",
}


def of_company(company: Row, category: Row | None) -> str:
    if company["standing"] == "no_comparisons":
        return "We found no page on which it compares itself with a rival, so there is nothing to score."
    if company["standing"] == "not_measured" or not company["competitor_comparisons_scored"]:
        return "We can’t say whether its comparisons are fair."
    is_called = company["standing"] in ("ranked", "fair_player")
    advice = _ADVICE[company["band"]] if is_called else "We can’t say yet whether its comparisons are fair."
    they = "Those in this sample" if company["sample"] else "They"
    score = f"{they} average {company['red_flags_per_page']:.2f} red flags out of {len(method.QUESTIONS)}"
    if company["distinct_pages"] < company["competitor_comparisons_scored"]:
        score += ", copies included"
    line = f"The fair line is {method.FAIR_FLAGS_PER_PAGE}"
    if category and category["companies_scored"] > 1:
        line += (
            f", and the average in {category_name(category['name'])} is {category['red_flags_per_page']:.2f}"
        )
    return f"{advice} {score}. {line}."


def what_would_settle(company: Row) -> str:
    return "; ".join(_WHAT_SETTLES[doubt] for doubt in company["doubts"])


def of_pair(first: Row, second: Row) -> str:
    """Who is fairer to the other."""
    if silent := [side for side in (first, second) if not side["pages"]]:
        rival = second if silent[0] is first else first
        return f"{_NO_CALL}: we have no scored page by {silent[0]['company']} about {rival['company']}."
    low, high = sorted((first, second), key=lambda side: (not side["fairer"], side["red_flags_per_page"]))
    rates = (
        f"{low['company']} has {low['red_flags_per_page']:.2f} red flags a page, "
        f"on {counted(low['pages'], 'page')}, and {high['company']} has "
        f"{high['red_flags_per_page']:.2f}, on {counted(high['pages'], 'page')}."
    )
    if low["fairer"]:
        return f"{low['company']} is fairer to {high['company']} than the other way round. {rates}"
    if low["red_flags_per_page"] == high["red_flags_per_page"]:
        return f"{_NO_CALL}: they are level. {rates}"
    return f"{_NO_CALL}: unclear answers, copies or unread pages could close the gap. {rates}"
