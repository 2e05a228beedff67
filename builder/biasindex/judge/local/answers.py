"""From a comparison's marks to its five answers and their quotes. Every exception is here."""

from dataclasses import replace

from biasindex import method
from biasindex.judge.evidence import KINDS_SHOWN, RESTS_ON
from biasindex.judge.local.heads import Heads, shown
from biasindex.judge.local.marks import Marks
from biasindex.judge.local.quotes import Quotes
from biasindex.judge.verdict import Assessment
from biasindex.read.ticks import UNKNOWN

# An icon that could not be read may be the rival's tick, or the publisher's cross.
_HIDDEN_BY_ICONS = ("best_at_everything", "no_admitted_weakness")


def answered(page: Assessment, marks: Marks, heads: Heads) -> Assessment:
    """A probability is the model's own, or is withheld with a reason. None is ever moved."""
    probabilities = {key: shown(head.probability(marks.sums)) for key, head in heads.answers.items()}
    quotes = Quotes(marks, heads.quoted_from)
    evidence, withheld = {}, {}
    for key, probability in probabilities.items():
        answer = method.answer_for(probability)
        needed = RESTS_ON.get((key, answer), ())
        if not marks.reading.page.names_its_publisher:
            withheld[key] = "publisher_not_found"
        elif needed and not quotes.first(needed):
            withheld[key] = "no_quote"
        elif answer == "yes" and any(marks.may_have(kind) for kind in RESTS_ON.get((key, "no"), ())):
            withheld[key] = "doubtful_passage"
        elif answer == "yes" and key in _HIDDEN_BY_ICONS and UNKNOWN in marks.reading.page.document.markdown:
            withheld[key] = "unread_icons"
        # A flag on a page that is no comparison is wrong, so the two doubts multiply.
        elif (
            answer == "yes"
            and page.is_scored
            and probability * (page.page_type_confidence or 1) < method.YES_AT
        ):
            withheld[key] = "narrow"
        elif answer != "unclear":
            evidence[key] = tuple(
                dict.fromkeys(quotes.first(needed) + quotes.sure(KINDS_SHOWN[key][answer], key))
            )
    return replace(page, probabilities={**probabilities}, evidence=evidence).withholding(withheld)
