"""What CSS declarations, and the usual utility classes, do to an element's text."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache

from biasindex.read.visibility.classes import Classes

Style = Mapping[str, str]


class Look(Enum):
    """Each value finds the properties that can undo the look."""

    # Takes no room.
    ABSENT = re.compile("display")
    # Keeps its place, as an empty box.
    BLANK = re.compile("visibility|height|width|transform|scale|zoom|transition|animation")
    # As BLANK, but it is also how an animation starts.
    FADED = re.compile("opacity|transition|animation")
    # Only a screen reader gets it.
    SPOKEN = re.compile("clip|left|right|top|bottom")
    # As SPOKEN, but the elements inside may set their own size or colour.
    ILLEGIBLE = re.compile("font|color|indent|background")
    STRUCK = re.compile("decoration")
    RAISED = re.compile("vertical-align")


# Finds the usual looks in compact, lower-case CSS. Each branch opens with the value, for speed.
MAY_HAVE_LOOK = re.compile(
    r""":(?: none(?<=display:none) | hidden(?<=visibility:hidden) | collapse(?<=visibility:collapse)
        | [0-3.] (?: (?<=opacity:[0.]) (?![.1-9]) | (?<=opacity:0)\.0 | (?<=scale:0)(?!\.)
            | (?<=zoom:[0.]) | (?<=zoom:.)%
            | (?:(?<=[^e]-height:.)|(?<=[^-]height:.)|(?<=max-width:.)|(?<=[^-]width:.)
                |(?<=t-size:.)|(?<=font:.))
              (?: (?<=0)(?![.\d]) | [.\d]*+(?<=[.:]\d)p[xt] | \.?[0-2]\d*+r?em | \d?% ) )
        | -(?:\d{3}|\d\dr?em) | \d{4}(?:(?<=left:....)|(?<=right:....))
        | \d{3}v[wh](?:(?<=left:.....)|(?<=right:.....)|(?<=top:.....)|(?<=bottom:.....))
        | var\((?:(?<=display:var\()|(?<=visibility:var\()) (?P<variable>--[\w-]++)
        | transparent(?<=[^-]color:transparent) | rgba\((?<=[^-]color:rgba\()[^()]*[,/ ]0\)
        | \#(?<=[^-]color:\#)(?:\w{6}00|\w{3}0\b)
        | rect\( | inset\([^()]{0,30}(?:50|100)% | circle\(0 | polygon\(0[ ,0]*+\) | opacity\(0\)
        | scale[xy]?\(0(?!\.[1-9]) | translate\w*+\([^()]*(?:\d{4}|\d{3}v[wh])
        | line-through | (?<=decoration:)[^;}]{0,60}line-through | super\b
    )""",
    re.VERBOSE,
)
_COMMENT = re.compile(r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_SPACED_COLON = re.compile(r":(?:\s|(?<=\s:))")
_SPACE_AFTER_COLON = re.compile(r":\s++")
# In a selector, the space before a colon means something.
_SPACED_DECLARATION = re.compile(r":(?<=\s:)(?![^{};]{0,300}+\{)")
_LENGTH = re.compile(r"(-?(?:\d{1,12}(?:\.\d*)?|\.\d+))([a-z%]*)")
_PIXELS_IN = {"em": 16.0, "rem": 16.0, "vw": 12.0, "vh": 9.5, "pt": 1.33, "%": 0.16}
_OFF_SCREEN_PIXELS = 900
_FAR_SIDE_PIXELS = 5_000
_MOVED_AWAY_PIXELS = 2_000
_OFFSETS = ("left", "right", "top", "bottom", "inset", "inset-inline-start", "inset-block-start")
# By position. No page scrolls to the left of its start, and a fixed box does not scroll at all.
_NO_SCROLLING_TO = {"fixed": _OFFSETS[:4], "absolute": ("right",), "relative": ("right",)}
_SIZES = ("height", "max-height", "width", "max-width", "block-size", "inline-size")
_PULLS = ("margin", "margin-left", "margin-top", "margin-inline-start")
_MIN_FONT_PIXELS = 4
_MIN_OPACITY = 0.05
_MIN_ZOOM = 0.05
_OVER_A_SCREEN = re.compile(r"(?!100v)[1-9]\d{2,}v[wh]")
_CLIPPED = re.compile(
    r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:50%\)|[^()]*100%)"
    r"|circle\(0\D*\)|polygon\((?:0(?:px|%)?[ ,]*)+\)"
)
_SHRUNK = re.compile(r"scale[xy]?\(0(?:\.0\d*)?[,)]")
_MOVED = re.compile(r"translate\w*\(([^()]*)\)")
_NO_COLOUR = re.compile(
    r"transparent|(?:(?:rgb|hsl)a?\((?:[^(),]*,){3}|\w+\([^()]*/) ?0(?:\.0\d*|%)?\)"
    r"|#[\da-f]{6}00|#[\da-f]{3}0"
)
_PLAIN_COLOUR = re.compile(r"#[\da-f]{3}|#[\da-f]{6}|rgb\([\d, ]*\)|white|black")

_UTILITIES = {
    name: style
    for style, names in {
        "display:none": """hidden hide d-none is-hidden u-hidden u-hide display-none is-hide uk-hidden
            w3-hide w-hidden w-condition-invisible""",
        "visibility:hidden": "invisible is-invisible uk-invisible",
        "opacity:0": "opacity-0",
        "clip:rect(0,0,0,0)": """sr-only is-sr-only visually-hidden visuallyhidden u-visually-hidden offscreen
            off-screen screen-reader-text screen-reader-only screenreader-only show-for-sr element-invisible
            assistive-text a11y-hidden elementor-screen-only""",
        "height:0": "h-0 max-h-0 size-0",
        "width:0": "w-0 max-w-0",
        "transform:scale(0)": "scale-0",
        "font-size:0": "text-[0] text-[0px]",
        "color:transparent": "text-transparent",
        "text-decoration:line-through": "line-through text-decoration-line-through strikethrough",
        "vertical-align:super": "align-super",
    }.items()
    for name in names.split()
}
# These have no look alone, but they complete or explain one.
_COMPANIONS = {"overflow-hidden": "overflow:hidden", "bg-clip-text": "background-clip:text"}
_FAR_UTILITY = re.compile(r"(-?)(left|right|top|bottom)-\[(-?\d{3,12}[a-z]+)\]")
# A class for some screen width or state, such as "md:block", "d-lg-flex" or "group-hover:opacity-100".
_UNDOING = {
    "display": re.compile(
        r"(?::!?|^(?:d-)?(?:sm|md|lg|xl|xxl)[_-])(?:block|inline|flex|grid|table|contents|list-item)"
        r"|^(?:visible|show)-(?:for-|on-)?(?:xs|sm|md|lg|medium|large|mobile|tablet|desktop)"
    ),
    "visibility": re.compile(r":!?visible"),
    "opacity": re.compile(r":!?opacity-[1-9]"),
    "clip": re.compile(r"(?<!focus):!?not-sr-only"),
    "height": re.compile(r":!?(?:max-)?h-[^0]"),
    "width": re.compile(r":!?(?:max-)?w-[^0]"),
    "transform": re.compile(r":!?scale-[1-9]"),
}


def without_comments(css: str) -> str:
    return _COMMENT.sub("", css)


def compact(css: str) -> str:
    """With no space around the colons of declarations."""
    css = css.replace(": ", ":")
    if not _SPACED_COLON.search(css):
        return css
    return ":".join(map(str.rstrip, _SPACED_DECLARATION.split(_SPACE_AFTER_COLON.sub(":", css))))


@lru_cache(maxsize=1024)
def may_have_look(inline_style: str) -> bool:
    """A class may complete one, as "overflow-hidden" does with a height of 0."""
    return bool(
        MAY_HAVE_LOOK.search(compact(f";;{inline_style.lower()}")) or look_of(declarations(inline_style))
    )


@lru_cache(maxsize=1024)
def declarations(text: str) -> Style:
    """A value keeps its "!important"."""
    pairs = (part.partition(":") for part in without_comments(text).lower().split(";"))
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def utilities_among(classes: Classes) -> set[str]:
    """The class names that may give a look."""
    return (_UTILITIES.keys() & classes.names).union(filter(_FAR_UTILITY.fullmatch, classes.names_with("-[")))


@lru_cache(maxsize=1024)
def utility_style(classes: str) -> Style:
    """What these classes do on every screen. Their style sheet is elsewhere, but their meaning is known."""
    names = classes.split()
    style = dict(declarations(";".join(_UTILITIES.get(name) or _COMPANIONS.get(name, "") for name in names)))
    for far in filter(None, map(_FAR_UTILITY.fullmatch, names)):
        style |= {"position": "absolute", far[2]: far[1] + far[3]}
    on_screen = [name for name in names if not name.startswith(("print:", "dark:"))]
    return {
        name: value
        for name, value in style.items()
        if name not in _UNDOING or not any(map(_UNDOING[name].search, on_screen))
    }


def look_of(style: Style) -> Look | None:
    if style.get("display") == "none":
        return Look.ABSENT
    if not style:
        return None
    if _is_spoken(style):
        return Look.SPOKEN
    if _is_blank(style):
        return Look.BLANK
    if _is_illegible(style):
        return Look.ILLEGIBLE
    if (opacity := _share(style.get("opacity", ""))) is not None and opacity < _MIN_OPACITY:
        return Look.FADED
    if "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""):
        return Look.STRUCK
    return Look.RAISED if style.get("vertical-align") == "super" else None


def _is_spoken(style: Style) -> bool:
    if _CLIPPED.match(style.get("clip") or style.get("clip-path", "")):
        return True
    if any(
        _OVER_A_SCREEN.match(style.get(side, ""))
        for side in _NO_SCROLLING_TO.get(style.get("position", ""), ())
    ):
        return True
    is_placed = style.get("position") in ("absolute", "fixed", "relative")
    return any(
        _is_under(length, -_OFF_SCREEN_PIXELS)
        or (side in ("left", "right") and (_pixels(length) or 0) > _FAR_SIDE_PIXELS)
        for side in (_OFFSETS + _PULLS if is_placed else _PULLS)
        if side in style
        for length in _pulling(side, style[side].split())
    )


def _pulling(name: str, lengths: list[str]) -> list[str]:
    """A margin below or to the right moves only what follows."""
    return lengths[:1] + lengths[3:] if name == "margin" else lengths


def _is_blank(style: Style) -> bool:
    if style.get("visibility") in ("hidden", "collapse") or style.get("content-visibility") == "hidden":
        return True
    # Browsers take a zoom of 0 for 1.
    if "zoom" in style and 0 < (_share(style["zoom"]) or 0) < _MIN_ZOOM:
        return True
    transform = style.get("transform", "")
    if _SHRUNK.search(transform) or style.get("scale") == "0" or style.get("filter") == "opacity(0)":
        return True
    steps = " ".join([*_MOVED.findall(transform), style.get("translate", "")]).replace(",", " ").split()
    if any(abs(_pixels(step) or 0) >= _MOVED_AWAY_PIXELS for step in steps):
        return True
    if not any(_is_under(style[size], 2) for size in _SIZES if size in style):
        return False
    # A box of no height may still be as tall as its padding, which is how embeds keep their shape.
    is_padded = any(name.startswith("padding") and "%" in value for name, value in style.items())
    is_cut = any(name.startswith("overflow") and value != "visible" for name, value in style.items())
    is_stretched = "flex" in style or "flex-grow" in style or not _is_under(style.get("min-height", "0"), 2)
    return is_cut and not (is_padded or is_stretched)


def _is_illegible(style: Style) -> bool:
    font_size = style.get("font-size") or style.get("font", "").partition("/")[0]
    if _is_under(font_size, _MIN_FONT_PIXELS) or _is_under(style.get("text-indent", ""), -_OFF_SCREEN_PIXELS):
        return True
    # Clear letters may show a gradient or an outline.
    ink = style.get("color", "")
    if _PLAIN_COLOUR.fullmatch(ink) and ink == style.get("background-color", style.get("background")):
        return "background-image" not in style
    is_clear = _NO_COLOUR.fullmatch(ink)
    return bool(is_clear) and not any("background" in name or "stroke" in name for name in style)


def _is_under(length: str, pixels: float) -> bool:
    return (found := _pixels(length)) is not None and found < pixels


def _share(number: str) -> float | None:
    """0.5 for "0.5" and for "50%"."""
    found = _pixels(number.rstrip("%"))
    return found and found / (100 if "%" in number else 1)


def _pixels(length: str) -> float | None:
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _PIXELS_IN.get(found[2], 1.0) if found else None
