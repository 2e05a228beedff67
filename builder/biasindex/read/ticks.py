"""Ticks and crosses: their names, their emoji, and their wording in table cells."""

import re
from functools import lru_cache

from biasindex.read.markup_words import name_words

TICK, CROSS, UNTOLD = "✓", "✗", "\ufffc"
MARKS = frozenset([TICK, CROSS, UNTOLD])
# Opens a superscript.
RAISED = "^"
UNKNOWN = "[unknown icon]"
_WORDS = {TICK: "Yes", CROSS: "No", UNTOLD: UNKNOWN}

_TICK_GLYPHS = "✓✔✅☑🗸🗹"
_CROSS_GLYPHS = "✗✘❌❎✕✖☒🚫⛔🗙⨯"
_GLYPH = re.compile(f"([{_TICK_GLYPHS}{_CROSS_GLYPHS}])[\ufe0e\ufe0f]?")
# One range is much quicker to rule out than a set of glyphs.
_SYMBOL = re.compile(f"[{min(_TICK_GLYPHS + _CROSS_GLYPHS)}-{max(_TICK_GLYPHS + _CROSS_GLYPHS)}]")
# Beside text, these are arithmetic.
_LONE_GLYPHS = {"×": CROSS, "√": TICK}
# In a header, these stand for "Pros" and "Cons".
_THUMBS = {"👍": TICK, "👎": CROSS}
_SHORTCODE = re.compile(r"(?<!\w):([a-z][a-z_-]{0,40}):(?!\w)")
_WITHOUT_SOMETHING = re.compile(r"no[-_ ](?:image|img|picture|outline|line|fill|circle|box).*", re.I)
# A size or a scale, such as "24", "24x24" or "2x".
_NUMBER = re.compile(r"\d+(?:x\d*)?")
_QUALIFIER = re.compile(r" (?:in|on|for) .*")
_SAYS_SO = {TICK: re.compile(r"yes\b", re.I), CROSS: re.compile(r"no(?:t|ne)?\b", re.I)}
_FOOTNOTE = re.compile(r"[*†‡]+|\^\S+")
_MAX_NAME_CHARS = 100

_TICK_NAMES = frozenset(
    """check checkmark checked tick ticked tickmark yes true done included available supported
    ok correct greencheck greentick checkcircle""".split()
)
_CROSS_NAMES = frozenset(
    """cross crossmark crossed x xmark times close cancel clear remove ban no false uncheck unchecked untick
    unticked excluded unavailable unsupported missing wrong incorrect redcross redx xcircle""".split()
)
_NEGATIONS = frozenset(["not", "non", "un"])
# A tick that is qualified in one of these ways may mean anything.
DOUBTS = frozenset(
    """partial partially partly half limited maybe soon question warning indeterminate blank empty off not
    without disabled inactive muted grey gray red yellow orange minus dash slash""".split()
)
_PICTURE_WORDS = frozenset("icon icons ico icn ic i img image picture svg png webp gif jpg symbol".split())
# Any other word in a name says that it depicts something else: "Cross River logo", "shield-check".
_FILLERS = frozenset(
    """mark sign circle circled circular square round rounded box outline outlined fill filled solid bold
    regular light thin small big large sm md lg alt line heavy white black green blue purple dark new copy
    px min a is feature features table compare comparison pricing list cell status value fa fas bi mdi ri
    ti ph bx bxs la pi uil ion lucide feather tabler material octicon octicons fontawesome glyphicon
    heroicon heroicons o s dashicons ballot with button emoji negative squared multiplication""".split()
)
_KNOWN_NAMES = _TICK_NAMES | _CROSS_NAMES | _NEGATIONS | DOUBTS | _PICTURE_WORDS | _FILLERS


@lru_cache(maxsize=512)
def mark_named(name: str) -> str:
    """TICK, CROSS, UNTOLD for a tick that is hedged, or nothing for any other name."""
    if len(name) > _MAX_NAME_CHARS:
        return ""
    if glyph := _GLYPH.fullmatch(name):
        return _plain_glyph(glyph)
    words = _words(_QUALIFIER.sub("", name))
    if not words <= _KNOWN_NAMES or _WITHOUT_SOMETHING.fullmatch(name):
        return ""
    tick, cross = words & _TICK_NAMES, words & _CROSS_NAMES
    if not tick:
        return CROSS if cross and not words & _NEGATIONS else ""
    if words & _NEGATIONS or cross == {"no"}:
        return CROSS
    return UNTOLD if cross or words & DOUBTS else TICK


def is_label(text: str) -> bool:
    """Whether a picture's label says more than that it is a picture."""
    return len(text) <= _MAX_NAME_CHARS and not _words(text) <= _PICTURE_WORDS


def _words(name: str) -> set[str]:
    return set(name_words(_NUMBER.sub(" ", name)))


def _plain_glyph(glyph: re.Match[str]) -> str:
    return TICK if glyph[1] in _TICK_GLYPHS else CROSS


def plain_marks(text: str) -> str:
    """Every tick or cross emoji, or its shortcode, as TICK or CROSS."""
    if text.count(":") > 1:
        text = _SHORTCODE.sub(lambda code: mark_named(code[1]).strip(UNTOLD) or code[0], text)
    return _GLYPH.sub(_plain_glyph, text) if not text.isascii() and _SYMBOL.search(text) else text


def word_cell(text: str, *, is_value: bool) -> str:
    """A cell's marks as words. `is_value` is false for a header or a row's label."""
    if text.isascii():
        return text
    if text[0] == UNTOLD and (label := text[1:]):
        return f"[unknown icon: {label}]" if is_value else label.removesuffix(" logo").removesuffix(" Logo")
    text = _LONE_GLYPHS.get(text) or (_THUMBS.get(text, text) if is_value else text)
    mark, rest = text[0], text[1:].strip()
    if mark not in _WORDS or TICK in rest or CROSS in rest:
        return text
    if not rest or mark_named(rest) == mark:
        return _WORDS[mark]
    if _FOOTNOTE.fullmatch(rest):
        return _WORDS[mark] + rest
    if _SAYS_SO[mark].match(rest):
        return rest
    return f"{_WORDS[mark]}: {rest}" if is_value else text
