"""A page's bytes as UTF-8."""

import codecs
import re
from typing import TYPE_CHECKING

from bs4.dammit import EncodingDetector, UnicodeDammit

if TYPE_CHECKING:
    from typing_extensions import Buffer

_DECLARATION_BYTES = 16_000
# Python also has codecs that no browser has, and "punycode" takes quadratic time.
_WEB_ENCODING = re.compile(
    r"utf(?!-?7)|iso|latin|windows|cp|ibm|koi|mac|gb|big5|euc|ks|tis|s(?:hift.)?jis|x-", re.I
)
# UTF-8 in which a stray byte stands for its Windows-1252 character, and leaves the rest as it is.
_MIXED = "biasindex_mixed"
_STRAYS = {0xDC00 + byte: bytes([byte]).decode("windows-1252", "ignore") for byte in range(0x80, 0x100)}


def as_utf8(data: bytes, charset: str | None) -> bytes:
    """`charset` is the HTTP header's."""
    declared = EncodingDetector.find_declared_encoding(
        data[:_DECLARATION_BYTES], True, search_entire_document=True
    )
    # A page saved again as UTF-8 keeps its old declaration. Only ISO-2022 passes for UTF-8 by accident.
    likeliest = declared if declared and declared.startswith("iso-2022") else "utf-8"
    encodings = [name for name in (charset, likeliest, declared) if name and _WEB_ENCODING.match(name)]
    decoded = UnicodeDammit(data, user_encodings=[*encodings, _MIXED])
    if decoded.original_encoding == "utf-8":
        return decoded.markup
    return (decoded.unicode_markup or "").encode(errors="replace")


def _decode_mixed(data: "Buffer", errors: str = "strict") -> tuple[str, int]:
    text, length = codecs.utf_8_decode(data, "surrogateescape", True)
    return text.translate(_STRAYS), length


codecs.register({_MIXED: codecs.CodecInfo(codecs.utf_8_encode, _decode_mixed)}.get)
