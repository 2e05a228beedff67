"""Plain signs of a concession. The weights can overlook one, so each holds back its question's flag."""

from collections.abc import Iterator, Mapping, Sequence

from biasindex.judge.local.claims import Claim
from biasindex.judge.local.features import Features
from biasindex.judge.local.models import Floats
from biasindex.read.ranking.words import word_set

_CREDITS = word_set(
    "mine:better mine:strength phrase:wins phrase:more_than_that under:for cell:wins cell:cheaper"
)
_EXITS = word_set("under:pick phrase:choose_it phrase:is_a_choice phrase:suits phrase:used_together")
# Sales copy words an exit in any way it likes, but a short page seldom gives advice for another reason.
_ADVICE = word_set("should mine:if mine:pick mine:fit mine:aimed phrase:for_whom phrase:if_you")
_SHORT_PAGE_CLAIMS = 80
_ADMISSIONS = word_set(
    "under:against phrase:does_not_have phrase:has_no phrase:not_yet phrase:admits phrase:is_limited"
)
# An icon that could not be read may be a cross.
_LOSING_CELLS = word_set("cell:lacks cell:loses cell:partly cell:unread")
_CERTAIN = ("column", "named", "pronoun", "heading")
_IN_PROSE = ("named", "mentioned", "carried", "pronoun")
_CRITICAL_FROM, _CREDITING_FROM = 0.3, 0.15


def plain_kinds(
    claims: Sequence[Claim], features: Sequence[Features], faults: Floats, chances: Mapping[str, Floats]
) -> Iterator[str]:
    """`faults` and `chances` hold each claim's chance of finding fault, and of being of each kind."""
    for number, (claim, found) in enumerate(zip(claims, features, strict=True)):
        is_certain, is_critical = claim.basis in _CERTAIN, faults[number] > _CRITICAL_FROM
        admits = found.has(_LOSING_CELLS) or (is_critical and found.has(_ADMISSIONS))
        if claim.side == "own" and is_certain and admits:
            yield "admission"
        only_asks = claim.setting.passage.kind == "heading" and found.traits["question"]
        if claim.side == "own" or found.is_insincere or only_asks:
            continue
        stands = max(chances["criticism"][number], chances["taken_back"][number]) < _CRITICAL_FROM
        advises = len(claims) <= _SHORT_PAGE_CLAIMS and claim.basis in _IN_PROSE and found.has(_ADVICE)
        if (is_certain and not is_critical and found.has(_EXITS)) or (advises and stands):
            yield "exit"
        if is_certain and found.has(_CREDITS) and chances["credit"][number] > _CREDITING_FROM:
            yield "credit"
