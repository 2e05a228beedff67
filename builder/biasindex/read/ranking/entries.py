"""One line of a page as an entry of a ranking: its number and its name, without label or tagline."""

import re
from dataclasses import dataclass

from biasindex.read.ranking.product_names import (
    JOINING_WORDS,
    MAX_NAME_WORDS,
    NameLikelihood,
    NameRecognizer,
    is_common,
    is_section_label,
)

_LOOKED_AT_CHARS = 200
_MEDALS = {"🥇": "1. ", "🥈": "2. ", "🥉": "3. ", "🔟": "10. ", "\ufe0f\u20e3": ". ", "\u20e3": ". "}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_ORDINALS |= {numeral: number for number, numeral in enumerate("i ii iii iv v vi vii viii ix x".split(), 1)}
_NUMBER = re.compile(
    r"""[^\w#(\[]* (?:
        (?:[\w.]+\ ){0,3}? (?:alternative|competitor|option|pick|tool|choice|rank|number|no\.?|top)
            \ ?\#? (\d{1,3}) \ ?[.:)–—-]
      | (?:(?:[\w.]+\ ){0,3}? (?:alternative|competitor|our)\ )? (?:\#|no\.|number)\ ?
            (\d{1,3})\b (?:\ (?:pick|choice))?
      | [(\[]? (\d{1,3}) (?: \ ?[.):\]|\#](?!\d) | \ ?[–—] | \ ?-\ | (?:st|nd|rd|th)(?:\ place|(?=[:.])) )
      | (\d{1,3})\ (?:of|/)\ \d{1,3}\b
      | (0\d)(?=\ |$)
      | (first|second|third|fourth|fifth)\ place
      | (?-i:(I[VX]|V?I{1,3}|[VX])) [.)]\ (?=\w)
    ) [\s.:)–—-]*""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"(\d{1,2}) (?=[^\W\d])")
_SUBSECTION = re.compile(r"^\d{1,2}\.\d{1,2}\.? ")
_SEPARATOR = re.compile(r":(?:\s|$)|\s[-–|•·→]+\s|\s?—\s?|–\s|\s–|(?<=\w)- |\s[(\[]|(?<=[a-z]{3})[.!]\s|;\s")
_PICK = re.compile(
    r"(?:(?:the|our|my) )?(?:(?:overall|very) )?"
    r"(?:best|top|cheapest|easiest|fastest|most|runner.up|winner|also great|editor.?s.? (?:choice|pick)"
    r"|(?:\w+ )?(?:pick|choice|favou?rite)|honou?rable mention|recommended|bonus|for)\b",
    re.IGNORECASE,
)
# A reviewer's name before its award ("Acme Editors' Choice") does not make the award a product.
_AWARD = re.compile(
    r" (?:(?:editor|reader|staff).?s?.? (?:choice|pick)|top pick|award|recommends)$", re.IGNORECASE
)
_TOP_PICK = re.compile(
    r"\b(?:top (?:pick|choice|recommendation)|our (?:pick|favou?rite)|editor.?s.? (?:choice|pick)|winner"
    r"|best overall|overall best|the (?:best|ultimate)|number one)\b|#1\b",
    re.IGNORECASE,
)
_TAGLINE = re.compile(
    r",\s(?:(?=[a-z])|(?=The |An? |Best ))|\s(?:is|are|was|has|offers|provides|gives|helps|lets|makes|for|if"
    r"|Best|For|Is|[Rr]eview$|[Oo]verview$)(?:\s|$)|\s(?:[$€£]\d|\d(?:\.\d)?/(?:5|10)\b|[★⭐])"
)
_VERSUS = re.compile(r" (?:vs\.?|versus) ", re.IGNORECASE)
_EDGES = re.compile(r"^[\W_]+|[^\w+!?%]+$")
_MARKS = re.compile("[™®©\ufeff\u200b]|\\^\\w+")


@dataclass(frozen=True, slots=True)
class Entry:
    """`aside` is what follows the name in brackets, which is often its maker."""

    name: str
    naming: NameLikelihood
    block: int
    number: int | None = None
    aside: str = ""
    labelled: bool = False
    top_pick: bool = False


def split_number(text: str, bare: bool = False) -> tuple[int | None, str]:
    """(3, "Acme") for "#3: Acme". With `bare`, also for "3 Acme"."""
    text = text[:_LOOKED_AT_CHARS]
    if not text.isascii():
        for medal, number in _MEDALS.items():
            text = text.replace(medal, number, 1) if medal in text[:4] else text
    match = _NUMBER.match(text) or (_BARE_NUMBER.match(text) if bare else None)
    if match is None:
        return None, text
    written = match[match.lastindex or 0].lower()
    rest = text[match.end() :]
    repeated = _NUMBER.match(rest)
    return _ORDINALS.get(written) or int(written), rest[repeated.end() :] if repeated else rest


def read_entry(text: str, block: int, number: int | None, namer: NameRecognizer) -> Entry:
    """`text` comes without its number."""
    text = _MARKS.sub("", text[:_LOOKED_AT_CHARS]).strip()
    text = _SUBSECTION.sub("", text)
    first, *others = [_EDGES.sub("", part) for part in _SEPARATOR.split(text, maxsplit=2)]
    labelled = bool(_PICK.match(first)) and namer.naming(first) < NameLikelihood.YES
    labelled = labelled or bool(_AWARD.search(first))
    name = _without_tagline(others[0] if labelled and others else first) or first
    if number is not None and len(sides := _VERSUS.split(name)) == 2:
        # Under "Bolt alternatives", the entry "1. Acme vs Bolt" is Acme.
        challengers = [side for side in sides if not namer.is_in_title(side)]
        name = challengers[0] if len(challengers) == 1 else name
    naming = namer.naming(name)
    if naming < NameLikelihood.YES and others and not labelled and _is_category(first, others[0], namer):
        name, naming = others[0], NameLikelihood.YES
    aside = re.search(re.escape(name) + r" \(([^()]{1,40})\)", text) if "(" in text else None
    return Entry(
        name, naming, block, number, aside[1] if aside else "", labelled, bool(_TOP_PICK.search(text))
    )


def _is_category(first: str, second: str, namer: NameRecognizer) -> bool:
    """As in "Email marketing: Acme"."""
    words = second.split()
    is_name = 0 < len(words) <= 2 and not is_common(words[0]) and namer.naming(second) is NameLikelihood.YES
    # After "Use case 2" comes a section's topic.
    return is_name and " " in first and "?" not in first and not is_section_label(first)


def _without_tagline(phrase: str) -> str:
    tagline = _TAGLINE.search(phrase)
    name = phrase[: tagline.start()] if tagline else phrase
    words = name.split()
    if len(words) > 3 or len(phrase.split()) > MAX_NAME_WORDS:
        # A sentence that opens with a name: "Acme CRM tracks every deal".
        end = next((n for n, word in enumerate(words) if n and _is_verb(word, words[n + 1 :])), len(words))
        name = " ".join(words[:end])
    return _EDGES.sub("", name)


def _is_verb(word: str, following: list[str]) -> bool:
    is_plain = word.islower() and word not in JOINING_WORDS
    return is_plain and word.endswith("s") and bool(following) and following[0].islower()
