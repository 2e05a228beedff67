"""The text between two block boundaries, tidied."""

import re

from biasindex.read.ticks import UNTOLD, plain_marks

# Stands where two inline elements touch, which a style sheet may or may not set apart.
JOINT = "\x01"
_NEW_WORD_AT_JOINT = re.compile(
    rf"{JOINT}(?:(?<=[a-z%?!:)]{JOINT})(?=[A-Z\d$€£])|(?<=[\d.]{JOINT})(?=[A-Z][a-z])|(?<=\w\w{JOINT})(?=[A-Z$€£]))"
)
_LONE_ICON = f" {UNTOLD} "
# Browsers read Latin-1 as Windows-1252, whose curly quotes and dashes are Latin-1's control codes.
_REPAIRS = {code: bytes([code]).decode("windows-1252", errors="ignore") for code in range(0x80, 0xA0)}
_INVISIBLE = [*range(0x09), *range(0x0E, 0x1C), 0x7F, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
_DIRECTION_OVERRIDES = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_REPAIRS |= dict.fromkeys(_INVISIBLE + _DIRECTION_OVERRIDES, "")


def tidy(text: str) -> str:
    """One line, without control or invisible characters."""
    text = text.strip()
    if text.isprintable() and "  " not in text:
        return text
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(text.translate(_REPAIRS).split())


def finish_line(text: str) -> str:
    """An icon that can't be told is decoration beside text, and is UNTOLD alone."""
    if text == _LONE_ICON:
        return UNTOLD
    if JOINT in text:
        text = _NEW_WORD_AT_JOINT.sub(" ", text).replace(JOINT, "")
    if text.isascii() and ":" not in text:
        return tidy(text)
    if UNTOLD in text:
        return plain_marks(tidy(text.replace(UNTOLD, " "))) or UNTOLD
    return plain_marks(tidy(text))
