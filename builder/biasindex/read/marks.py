"""Ticks and crosses: telling them from an icon's names, and wording them in table cells."""

import re

from selectolax.lexbor import LexborNode

TICK, CROSS, UNTOLD = "✓", "✗", "\ufffc"
UNKNOWN = "[unknown icon]"
_WORDS = {TICK: "Yes", CROSS: "No", UNTOLD: UNKNOWN}

_TICK_GLYPHS = "✓✔✅☑🗸🗹√"
_CROSS_GLYPHS = "✗✘❌❎✕✖☒🚫⛔🗙⨯"
_GLYPHS = re.compile(f"([{_TICK_GLYPHS}{_CROSS_GLYPHS}])[\ufe0e\ufe0f]?")
_MARK = re.compile(f"[{TICK}{CROSS}{UNTOLD}]")
_SHORTCODE = re.compile(r":([a-z][a-z_-]{0,40}):")
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SAYS_YES_OR_NO = {TICK: re.compile(r"yes\b", re.I), CROSS: re.compile(r"no(?:t|ne)?\b", re.I)}

_TICK_NAMES = frozenset(
    "check checkmark checked tick ticked tickmark yes true done included available supported "
    "greencheck greentick checkcircle".split()
)
_CROSS_NAMES = frozenset(
    "cross crossmark crossed x xmark times close cancel clear remove ban no false uncheck unchecked untick "
    "unticked excluded unavailable unsupported missing redcross redx xcircle".split()
)
_NEGATIONS = frozenset(["not", "non", "un", "without", "isn"])
# A tick that is qualified in one of these ways may mean anything.
_DOUBTS = frozenset(
    "partial partially partly half limited maybe soon question warning indeterminate blank empty off "
    "disabled inactive muted grey gray red yellow orange minus dash slash".split()
)
# Any other word in a name says that it depicts something else: "Cross River logo", "shield-check".
_FILLERS = frozenset(
    "icon icons ico ic i img image svg png webp gif jpg mark sign symbol circle circled circular square "
    "round rounded box outline outlined fill filled solid bold regular light thin small big large sm md lg "
    "alt line heavy white black green blue purple dark new copy px min a is t in plan this feature features "
    "table compare comparison pricing price list cell status value text has fa fas bi mdi ri ti ph bx bxs "
    "la pi uil ion e font lucide feather tabler material octicon fontawesome glyphicon dashicons icn "
    "ballot with button emoji negative squared multiplication".split()
)
_KNOWN_NAMES = _TICK_NAMES | _CROSS_NAMES | _NEGATIONS | _DOUBTS | _FILLERS
_LABELS = ("alt", "aria-label", "title")
_FILES = ("src", "data-src", "data-lazy-src", "href", "xlink:href")
_NAMES = ("data-icon", "data-lucide", "data-feather", "data-testid", "icon", "name")
_ICON_CLASS = re.compile(r"icon|symbols|\b(?:fa[srlb]?|bi|mdi|ri|ph|bx)\b", re.I)


def read_icon(node: LexborNode) -> str:
    """A tick, a cross, the icon's own label, or UNTOLD. What it says of itself outranks its file's name."""
    parts = [node, *node.css("use")] if node.tag == "svg" else [node]
    attributes = {key: value for part in parts for key, value in part.attributes.items() if value}
    labels = [attributes[key] for key in _LABELS if key in attributes] + [node.text()]
    labels = [label.strip() for label in labels if label.strip()]
    for label in labels:
        if mark := _mark_named(label):
            return mark
    if any(not _DOUBTS.isdisjoint(label.lower().split()) for label in labels):
        return UNTOLD + labels[0]
    names = [_file_name(attributes[key]) for key in _FILES if key in attributes]
    names += [attributes[key] for key in _NAMES if key in attributes]
    found = {_mark_named(name) for name in names + attributes.get("class", "").split()} - {""}
    if len(found) == 1:
        return found.pop()
    return UNTOLD + labels[0] if labels and not found else UNTOLD


def is_icon(node: LexborNode, classes: str) -> bool:
    """For an element that holds no text, or only an icon font's name for its glyph."""
    return bool(_ICON_CLASS.search(classes)) or read_icon(node) in (TICK, CROSS)


def _file_name(address: str) -> str:
    if address.startswith("data:"):
        return ""
    name = address.rpartition("#")[2].partition("?")[0].rpartition("/")[2][-100:]
    return re.sub(r"[0-9a-f]{8,}|\d+x\d*|%20|\..*", " ", name)


def _mark_named(name: str) -> str:
    if len(name) > 100:
        return ""
    if glyph := _GLYPHS.fullmatch(name):
        return _plain_glyph(glyph)
    words = {word.lower() for word in _NAME_PARTS.findall(name.rpartition("__")[2])}
    if not words <= _KNOWN_NAMES:
        return ""
    tick, cross = words & _TICK_NAMES, words & _CROSS_NAMES
    if tick and (words & _NEGATIONS or cross == {"no"}):
        return CROSS
    if tick:
        return UNTOLD if cross or words & _DOUBTS else TICK
    # A lone "x" is also an axis or a social network; its shape is still a cross.
    return CROSS if cross and not words & _NEGATIONS else ""


def _plain_glyph(glyph: re.Match[str]) -> str:
    return TICK if glyph[1] in _TICK_GLYPHS else CROSS


def plain_marks(text: str) -> str:
    """Every tick and cross emoji or shortcode as TICK or CROSS."""
    if ":" in text:
        text = _SHORTCODE.sub(lambda code: _mark_named(code[1]).strip(UNTOLD) or code[0], text)
    if text.isascii():
        return text
    return CROSS if text == "×" else _GLYPHS.sub(_plain_glyph, text)


def word_cell(text: str, *, is_value: bool) -> str:
    """A mark that stands alone becomes a word, and so does the one mark that opens a value."""
    text = plain_marks(text)
    if text.isascii() or not _MARK.search(text):
        return text
    if text in _WORDS:
        return _WORDS[text]
    rest = " ".join(_MARK.sub(" ", text).split())
    marks = set(_MARK.findall(text)) - {UNTOLD}
    if not rest:
        return _WORDS[marks.pop()] if len(marks) == 1 else UNKNOWN
    if is_value and text[0] in marks and text.count(TICK) + text.count(CROSS) == 1:
        return rest if _SAYS_YES_OR_NO[text[0]].match(rest) else f"{_WORDS[text[0]]}: {rest}"
    return " ".join(text.replace(UNTOLD, " ").split())
