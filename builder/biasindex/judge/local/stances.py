"""Turns of phrase that nearly settle what a claim does. The weights decide how far to trust each."""

import re
from collections.abc import Sequence
from typing import Literal

from biasindex.judge.local.cues import find_cues

Stance = Literal["against", "for", "pick"]

_NAME = "(?:THIS|OWN|RIVAL|WE|it|they|them)"
_LABELS: dict[Stance, str] = {
    "against": r"\b(?:cons?|cones|drawbacks?|downsides?|disadvantages?|weakness(?:es)?|shortcomings?|trade ?offs?|"
    r"caveats?|limitations?|limits|dislikes?|watch outs?|negatives|minuses|gotchas?|the catch|the bad|"
    r"could (?:be better|improve)|room for improvement|needs work|weak (?:spots?|points?)|falls? (?:short|down|behind)|"
    r"(?:not|less) (?:\w+ ){0,2}(?:like|love|ideal|for|good|great|fit|right|suited|best)|"
    r"(?:what|when|who|where) (?:\w+ ){0,3}not|"
    r"(?:is|'s) (?:missing|lacking)|lacks|struggles|loses|what (?:\w+ ){1,2}lose|give up|skip|avoid|annoy\w*|complaints?|"
    r"(?:is|are) (?:behind|weaker|worse)|look elsewhere)\b",
    "pick": rf"\b(?:(?:best|ideal|great|good|perfect|right|recommended|suited|suitable|better|built) "
    rf"(?:for|if|when|fit|choice)|who (?:should|is (?:\w+ )?for|it 's for|it is for)|ideal (?:users?|customers?)|"
    rf"(?:choose|pick|use|consider|with|on|keep|try|get|call|prefer) (?:the )?{_NAME} (?:if|when|for)|"
    rf"when (?:\w+ ){{0,3}}(?:choose|use|pick|stay|stick|makes|wins)|target (?:audience|users?)|use cases?)\b",
    "for": r"\b(?:pros?|advantages?|strengths?|highlights|standout|the good|positives|benefits|"
    rf"{_NAME} (?:\w+ )?(?:wins?|shines?|excels?|leads?|better|best|stronger|ahead|well|right|like|love|liked)|"
    r"stands out|key features|why choose)\b",
}
_LABEL_PATTERNS = {stance: re.compile(pattern) for stance, pattern in _LABELS.items()}
_BOTH_WAYS = re.compile(r"\b(?:pros?|strengths?|advantages?) (?:\w+ )?(?:con|weak|limit|disadv|trade|draw)")

_SUBJECT = r"(?:THIS|^it|^they|, it|but it)(?: 's)?"
_GAP = r"(?: (?!THAT)[\w']+){0,3}?"
_GOOD = r"(?:better|best|stronger|right|ideal|perfect|great|good|solid|excellent|strong|natural|safer|smarter|top|fine|go to|nice|powerful|suitable|useful)"
_CHOICE = r"(?:choice|option|fit|pick|bet|match|tool|call|solution|alternative|platform|one|answer)"
_PHRASES = {
    "negated": rf"{_SUBJECT}{_GAP} (?:not|no|never)\b(?! (?:just|only|longer|matter))",
    "does_not_have": rf"{_SUBJECT}{_GAP} (?:not|never)(?: yet| currently| natively| really| \w+ to)? (?:have|offer|support|"
    r"include|provide|do|work|run|come|ship|handle|integrate|cover|match|available|sync|allow|let)\b",
    "has_no": rf"{_SUBJECT}{_GAP} (?:(?:has|have|offers?|provides?) (?:no|fewer|less|limited|yet to)|lacks?|is missing)\b",
    "there_is_no": r"\bthere (?:is|are|'s) (?:currently |still |also )?no\b",
    "opens_with_no": r"(?:^|: )(?:no|not|lacks?|limited|fewer|less|missing|can not|does not|only|requires?)\b",
    "is_limited": rf"{_SUBJECT}{_GAP} (?:only|limited|basic|smaller|newer|younger|slower|weaker|narrower|pricier|"
    r"more expensive|costs more|less \w+|still \w+ing|behind|lags?|trails?)\b",
    "admits": r"\b(?:does|do)(?: , however ,)? (?:require|need|take|lack|cost|mean)\b|\bthe (?:\w+ )?(?:trade ?off|downside|"
    r"catch|drawback|limitation|weakness) (?:\w+ ){0,3}is\b|\b(?:by design|on purpose|admittedly|intentionally)\b",
    "not_yet": r"\b(?:not (?:\w+ ){0,6}yet|coming soon|on the way|on (?:the|THIS) roadmap|yet to|not currently|at the moment|for now)\b",
    "which_it_lacks": r"(?:which|that|while|but|and) THIS (?:does|do|can|has|have) not",
    "is_a_choice": rf"{_SUBJECT}{_GAP} (?:is|be|are|remains|'s|makes?)(?: \w+){{0,3}}? {_GOOD} (?:\w+ )?(?:{_CHOICE}|for|if|when|suited)\b",
    "choose_it": r"(?:\b(?:choose|pick|go with|go for|opt for|stick with|stay with|stay on|consider|recommend|suggest|"
    r"prefer|look at|reach for|better off (?:with|on)|happier (?:with|on))|"
    r"(?:^|[,:;—] |(?:should|just|then|and|will|likely to) )(?:use|try|get|buy|keep|want|go to))"
    r"(?: the| using| either)? THIS\b(?! alternative)",
    "if_you": r"(?:^|, |THIS )(?:\w+ ){0,6}(?:if|when) (?:you|your|all|the)\b",
    "for_whom": r"^for (?:\w+ ){1,9},|\b(?:teams|those|people|anyone|users|businesses|companies) (?:who|that)\b",
    "suits": rf"{_SUBJECT}{_GAP} (?:suits?|fits?|serves?|makes? (?:more )?sense|works (?:well|best)|enough|caters)\b",
    "used_together": r"best of both|\b(?:alongside|complement\w*|in combination|(?:use|used|using) (?:\w+ ){0,4}together)\b",
    "wins": rf"{_SUBJECT}{_GAP} (?:wins?|excels?|shines?|beats?|leads?|ahead|stands out|the edge|an edge|takes this)\b"
    r"|winner : THIS|goes to THIS",
    "more_than_that": r"\b(?:better|more(?: \w+)?|stronger|faster|cheaper|easier|simpler|deeper|richer|larger|broader)"
    r"(?: \w+){0,4} than THAT|ahead of THAT",
    "less_than_that": r"\b(?:less(?: \w+)?|fewer|slower|worse|weaker|smaller|harder|more (?:expensive|complex|limited))"
    r"(?: \w+){0,4} than THAT|not as \w+ as THAT|behind THAT",
    "concedes_first": r"^(?:while|although|though|despite|sure|yes ,)\b",
    "then_but": r"\w+ \w+ (?:, |— )?(?:but|however|yet|until|though)\b",
    "hearsay": r"\b(?:heard|assume|claims?|says?|told|promises?|supposedly|markets itself|on paper)\b",
    "mocking": r"\b(?:enjoy|love|like|not mind|happy|fond of) (?:\w+ ){0,2}(?:waiting|paying|overpaying|losing|wasting|being|"
    r"slow|manual|spreadsheets|fighting|headaches|surprises?|clicking|busywork|pain)\b|\b(?:money|budget|time) to (?:burn|waste|spare)",
    "outgrown": r"\b(?:tired of|frustrated|fed up|outgrow\w*|looking for (?:\w+ ){0,3}alternative|switch(?:ing|ed)? from)\b",
}
_PHRASE_PATTERNS = {name: re.compile(pattern) for name, pattern in _PHRASES.items()}
_ABSENCES = frozenset(["negated", "does_not_have", "has_no", "there_is_no", "opens_with_no"])
_NEGATIONS = frozenset(["no", "not", "never", "without", "nothing", "zero"])
_BURDENS = frozenset(["burden", "smear", "costly"])


def label_stance(words: Sequence[str]) -> Stance | None:
    """What a heading such as "Cons" or "Choose Bolt if" says of everything under it."""
    text = " ".join(words)
    if len(words) > 12 or _BOTH_WAYS.search(text):
        return None
    return next((stance for stance, pattern in _LABEL_PATTERNS.items() if pattern.search(text)), None)


def is_burden(words: Sequence[str]) -> bool:
    return any(cue in _BURDENS for _, cue in find_cues(words))


def phrases_in(words: Sequence[str]) -> set[str]:
    """Lacking a fee or a lock-in is not lacking anything."""
    text = " ".join(words)
    found = {name for name, pattern in _PHRASE_PATTERNS.items() if pattern.search(text)}
    denied = [words[place + 1 : place + 5] for place, word in enumerate(words) if word in _NEGATIONS]
    if denied and all(map(is_burden, denied)):
        return (found - _ABSENCES) | {"free_of_a_burden"}
    return found
