"""A page's bytes as UTF-8."""

import codecs
import re

from bs4.dammit import EncodingDetector, UnicodeDammit

_DECLARATION_BYTES = 16_000
# Python also has codecs that no browser has, and "punycode" takes quadratic time.
_WEB_ENCODING = re.compile(
    r"utf(?!-?7)|iso|latin|windows|cp|ibm|koi|mac|gb|big5|euc|ks|tis|s(?:hift.)?jis|x-", re.I
)
# Latin-1 fits any bytes, so no name is tried but those given.
_LAST_RESORTS = ("windows-1252", "latin-1")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def as_utf8(data: bytes, charset: str | None) -> bytes:
    """`charset` is the HTTP header's. A page that says it is UTF-8 is believed, stray bytes and all."""
    start = data[:_DECLARATION_BYTES]
    declared = EncodingDetector.find_declared_encoding(start, True, search_entire_document=True) or ""
    stated = {name.lower() for name in (charset, declared) if name}
    if stated == {"utf-8"} and not data.startswith(_BYTE_ORDER_MARKS):
        return data
    # A page saved again as UTF-8 keeps its old declaration. Only ISO-2022 passes for UTF-8 by accident.
    names = (charset, declared) if "2022" in declared else (charset, "utf-8", declared)
    encodings = [name for name in names if name and _WEB_ENCODING.match(name)]
    decoded = UnicodeDammit(data, user_encodings=[*encodings, *_LAST_RESORTS])
    if decoded.original_encoding == "utf-8":
        return decoded.markup
    return (decoded.unicode_markup or "").encode(errors="replace")
