"""What a title, heading or lead-in announces: a ranking of products, or some other kind of list."""

import re

_LOOKED_AT_CHARS = 200
_CHOICES = (
    "alternatives|competitors|tools|apps|platforms|software|solutions|services|providers|vendors|companies"
    "|agencies|brands|products|options|picks|systems|programs|firms|builders|replacements|substitutes"
)
_OTHER_THINGS = (
    "steps?|tips?|reasons?|ways|tricks|mistakes|practices|features?|benefits|advantages|strategies|trends"
    "|lessons|questions|faqs?|signs|factors|criteria|things|ideas|stages|phases|principles|rules|elements"
    "|integrations|customers|clients|partners|sponsors|investors|speakers|authors|locations|offices|plans"
    "|tiers|editions|references|sources|citations|footnotes|articles|posts|prerequisites|requirements"
    "|pros|cons|drawbacks|limitations|stack|components|dependencies|skills|habits|updates|releases"
)
_RANKING = re.compile(
    rf"\b(?:best|top|leading|greatest|favou?rites?|ranked|rankings?|rated|shortlist|roundup|countdown"
    rf"|alternatives|competitors|most popular|cheapest|fastest)\b|(?<![\w.])\d{{1,3}}\+? (?:\S+ ){{0,5}}(?:{_CHOICES})\b",
    re.IGNORECASE,
)
_FIRST_NOUN = re.compile(
    rf"\b(?:({_CHOICES})|{_OTHER_THINGS})\b(?! (?:{_CHOICES}|management))", re.IGNORECASE
)
_CONTENTS = re.compile(
    r"\W*(?:table of contents?|contents|on this page|in this (?:article|post|guide|page)|jump to)\b",
    re.IGNORECASE,
)
_NEVER_CHOICES = re.compile(
    r"^\W*(?:related"
    r"|you (?:may|might) also|read (?:more|next)|see also|further reading|get(?:ting)? started|quick ?start"
    r"|(?:all |meet |explore |shop )?our (?:own )?(?:\w+ )?(?:products|apps|brands|range|services|family|suite|team))\b"
    r"|\b(?:integrates?|works|connects?|compatible) with\b|\b(?:trusted|used) by\b|\bworst\b|\bto avoid\b",
    re.IGNORECASE,
)
_HOW_TO = re.compile(r"^\W*how (?:to|do|does|it|we)\b(?! (?:choose|pick|select|find|compare))", re.IGNORECASE)
_COUNT = re.compile(r"(?<![\w.$-])\d{1,3}(?![\w%]|[.,]\d)")
_COMPARES = re.compile(r"\b(?:vs|versus|alternatives?|competitors?|compar\w+|which)\b", re.IGNORECASE)
_VERSUS = re.compile(r"\b(?:vs|versus)\b", re.IGNORECASE)


def announces_ranking(text: str) -> bool:
    return bool(_RANKING.search(text[:_LOOKED_AT_CHARS])) and not announces_other_list(text)


def announces_other_list(text: str) -> bool:
    """Its first noun decides: "10 tools and their features" lists tools, "10 tips on tools" does not."""
    text = text[:_LOOKED_AT_CHARS]
    if is_contents(text) or _NEVER_CHOICES.search(text):
        return True
    noun = _FIRST_NOUN.search(text)
    if noun and not noun[1]:
        # "Best CRMs: features and pricing" is still about CRMs.
        opening = re.split(r"[:(|–—]| - | (?:for|with|by|to|in) ", text[: noun.start()])
        return len(opening) == 1 or not _RANKING.search(" ".join(opening[:-1]))
    return bool(_HOW_TO.match(text)) and not _RANKING.search(text)


def announced_counts(text: str) -> set[int]:
    return set(map(int, _COUNT.findall(text[:_LOOKED_AT_CHARS])))


def is_contents(text: str) -> bool:
    return bool(_CONTENTS.match(text[:_LOOKED_AT_CHARS]))


def compares(text: str) -> bool:
    return bool(_COMPARES.search(text[:_LOOKED_AT_CHARS]))


def is_two_way(text: str) -> bool:
    """As in "Acme vs Bolt"."""
    return len(_VERSUS.findall(text[:_LOOKED_AT_CHARS])) == 1
