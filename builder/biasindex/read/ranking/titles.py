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
    "|stories|studies|sub-?processors"
)
_RANKING = re.compile(
    r"\b(?:best|top|leading|greatest|favou?rites?|ranked|rankings?|rated|shortlist|roundup|countdown"
    r"|alternatives|competitors|most popular|cheapest|fastest)\b|#1\b"
    rf"|(?<![\w.])\d{{1,3}}\+? (?:\S+ ){{0,5}}(?:{_CHOICES})\b",
    re.IGNORECASE,
)
_BEST_OF = re.compile(rf"\b(?:best|top) (?:\S+ ){{0,6}}(?:{_CHOICES})\b", re.IGNORECASE)
_FIRST_NOUN = re.compile(
    rf"\b(?:({_CHOICES})|{_OTHER_THINGS})\b(?! (?:{_CHOICES}|management))", re.IGNORECASE
)
_CONTENTS = re.compile(
    r"\W*(?:table of contents?|contents|on this page|in this (?:article|post|guide|page)|jump to)\b",
    re.IGNORECASE,
)
_NEVER_CHOICES = re.compile(
    r"^\W*(?:related|you (?:may|might) also|read (?:more|next)|see also|further reading|get(?:ting)? started"
    r"|quick ?start|(?:all |meet |explore |shop )?our (?:(?!top|best|fav)[\w-]+ ){0,2}"
    r"(?:products|apps|brands|range|services|family|suite|team|line.?up|collection))\b"
    r"|\b(?:integrates?|works|connects?|compatible) with\b|\b(?:trusted|used) by\b|\bworst\b|\bto avoid\b"
    r"|\bbest.?sell(?:ers|ing)\b|\bmost (?:expensive|overrated)\b"
    r"|^\W*(?:what )?you(?:.ll| will)? need(?! to know)\b"
    r"|^\W*(?:an? |the )?(?:\w+ )?(?:history|timeline) of\b"
    r"|^\W*(?:\w+ ){0,2}(?:agenda|status|announcement|changelog)\W*$",
    re.IGNORECASE,
)
_HOW_TO = re.compile(r"^\W*how (?:to|do|does|it|we)\b(?! (?:choose|pick|select|find|compare))", re.IGNORECASE)
_COUNT = re.compile(r"(?<![\w.$-])\d{1,3}(?![\w%]|[.,]\d)")
_COMPARES = re.compile(r"\b(?:vs|versus|alternatives?|competitors?|compar\w+|which)\b", re.IGNORECASE)
_CHOOSING = re.compile(
    rf"\b(?:{_CHOICES}|list|ones|these|here|following|compar\w+|consider\w*|recommend\w*|tested|tried)\b",
    re.IGNORECASE,
)
_PREFERS = re.compile(r"\b(?:switch\w*|better|instead|replace\w*|migrat\w+|choose|or|over)\b", re.IGNORECASE)
_SEVERAL = re.compile(r"\b(?:alternatives|competitors|top \d|\d\d? (?:best|top))", re.IGNORECASE)
_VERSUS = re.compile(r"\b(?:vs|versus)\b", re.IGNORECASE)


def announces_ranking(text: str) -> bool:
    says_so = _RANKING.search(text[:_LOOKED_AT_CHARS])
    return bool(says_so) and not announces_other_list(text) and not is_two_way(text)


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


def announced_count(text: str) -> int | None:
    """7 for "The 7 best CRMs"."""
    count = _COUNT.search(text[:_LOOKED_AT_CHARS])
    return int(count[0]) if count and announces_ranking(text) else None


def is_best_of(text: str) -> bool:
    """As in "The best CRM tools", but not "The best Bolt alternative"."""
    return bool(_BEST_OF.search(text[:_LOOKED_AT_CHARS])) and announces_ranking(text)


def speaks_of_choosing(text: str) -> bool:
    return bool(_CHOOSING.search(text[:_LOOKED_AT_CHARS]))


def is_contents(text: str) -> bool:
    return bool(_CONTENTS.match(text[:_LOOKED_AT_CHARS]))


def compares(text: str) -> bool:
    return bool(_COMPARES.search(text[:_LOOKED_AT_CHARS]))


def weighs_products(text: str) -> bool:
    """Whether a title may be a comparison's, at its loosest."""
    return compares(text) or announces_ranking(text) or bool(_PREFERS.search(text[:_LOOKED_AT_CHARS]))


def is_two_way(text: str) -> bool:
    """As in "Acme vs Bolt: which is best?", but not "10 CRMs (free vs paid)"."""
    text = text[:_LOOKED_AT_CHARS]
    return len(_VERSUS.findall(text)) == 1 and not _SEVERAL.search(text) and not _BEST_OF.search(text)
