"""Open Graph cards."""

import hashlib
import io
import textwrap
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from biasindex.method import QUESTIONS
from biasindex.rank.index import Row
from biasindex.render import figure_sentences
from biasindex.render.output import Draft
from biasindex.render.site import Site, judge_key

# Raise it with any change to the drawing, so that the next build redraws every card.
_DESIGN = 1
_SIZE, _MARGIN = (1200, 630), 72
_PAPER, _INK = (250, 247, 240), (28, 27, 25)
_BANDS = {"red": (179, 38, 30), "amber": (191, 122, 0), "green": (27, 107, 69), None: (110, 106, 98)}
# One byte a pixel is quick to draw and to compress: a ramp from paper to ink, then the band's colour.
_FULL_INK, _SOFT_INK, _BAND = 200, 140, 255
_RAMP = [
    paper + (ink - paper) * min(level, _FULL_INK) // _FULL_INK
    for level in range(_BAND)
    for paper, ink in zip(_PAPER, _INK, strict=True)
]


class Card(NamedTuple):
    masthead: str
    headline: str
    figures: tuple[tuple[str, str], ...]
    lines: tuple[str, ...]
    footnote: str
    band: str | None


def site_card(site: Site) -> Card:
    totals = site.totals
    figures = (
        (f"{totals['pages_scored']:,}", "pages scored"),
        (f"{totals['red_flags']:,}", "red flags"),
        (f"{totals['fair_players']:,}", "fair players"),
    )
    footnote = _footnote(
        site, totals["judges"], bool(totals["sample"]), totals["sample"] and totals["sample"]["run_date"]
    )
    return Card(_drawable(site.title, ""), "How fair are comparison pages?", figures, (), footnote, "red")


def company_card(site: Site, company: Row) -> Card:
    name = _drawable(company["company"], company["domain"])
    figures: tuple[tuple[str, str], ...] = ()
    among = f" of {company['companies_ranked']:,}, by red flags" if company["rank"] else ""
    doubt = (
        ", unless its unclear answers are flags"
        if company["fair_player"] and company["standing_in_doubt"]
        else ""
    )
    lines = [company["standing_words"] + among + doubt]
    if company["standing"] in ("ranked", "fair_player"):
        figures = (
            (f"{company['red_flags_total']:,}", "red flags"),
            (f"{company['red_flags_per_page']:.2f}", f"a page, out of {len(QUESTIONS)}"),
            (f"{company['competitor_comparisons_scored']:,}", "pages scored"),
        )
    else:
        lines = textwrap.wrap(f"{lines[0]}: {figure_sentences.standing_reason(company)}.", 48)[:4]
    footnote = _footnote(site, company["judges"], company["sample"], company["run_date"])
    return Card(_drawable(site.title, ""), name, figures, tuple(lines), footnote, company["band"])


def write_card(draft: Draft, name: str, card: Card) -> None:
    """A card carries a digest of its figures, so an unchanged one is not drawn again."""
    digest = hashlib.sha256(repr((_DESIGN, card)).encode()).hexdigest()[:24]
    last = draft.last_bytes(name)
    draft.write(name, last if last and digest.encode() in last else _draw(card, digest))


def _footnote(site: Site, judges: list[Row], sample: bool, day: str | None) -> str:
    measured = (
        "a model" if all(site.agreement[judge_key(judge)] for judge in judges) else "an unmeasured model"
    )
    judged = f"Judged by {measured}. " if judges else ""
    sampled = f"A sample, {figure_sentences.long_date(day)}. " if sample else ""
    return f"{sampled}{judged}Claims are not fact-checked."


def _drawable(text: str, otherwise: str) -> str:
    """Pillow's own typeface has ASCII only."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return textwrap.shorten(letters if letters.isascii() and letters.isprintable() else otherwise, 200)[:60]


@cache
def _font(size: int) -> Any:
    from PIL import ImageFont

    return ImageFont.load_default(size)


@lru_cache(maxsize=16)
def _backdrop(masthead: str, labels: tuple[str, ...], footnote: str) -> Any:
    """What most cards share. Drawing letters is the slow part."""
    from PIL import Image, ImageDraw

    image = Image.new("L", _SIZE)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, _SIZE[0], 18), _BAND)
    draw.polygon([(_MARGIN, 70), (_MARGIN + 34, 84), (_MARGIN, 98)], _BAND)
    draw.rectangle((_MARGIN - 3, 68, _MARGIN, 114), _FULL_INK)
    draw.text((_MARGIN + 50, 72), masthead, _FULL_INK, _font(32))
    for at, label in enumerate(labels):
        draw.text((_MARGIN + 360 * at, 464), label, _SOFT_INK, _font(32))
    draw.line((_MARGIN, 540, _SIZE[0] - _MARGIN, 540), 50, 2)
    draw.text((_MARGIN, 560), footnote, _SOFT_INK, _font(26))
    return image


def _draw(card: Card, digest: str) -> bytes:
    from PIL import ImageDraw, PngImagePlugin

    image = _backdrop(card.masthead, tuple(label for _, label in card.figures), card.footnote).copy()
    draw = ImageDraw.Draw(image)
    room = _SIZE[0] - 2 * _MARGIN
    size = next((size for size in (92, 72, 56, 40) if _font(size).getlength(card.headline) <= room), 30)
    draw.text((_MARGIN, 236), card.headline, _FULL_INK, _font(size), anchor="ls")
    for at, line in enumerate(card.lines):
        draw.text((_MARGIN, 266 + 54 * at), line, _SOFT_INK, _font(42))
    for at, (number, _) in enumerate(card.figures):
        draw.text((_MARGIN + 360 * at, 450), number, _FULL_INK, _font(92), anchor="ls")
    image.putpalette([*_RAMP, *_BANDS[card.band]])
    notes = PngImagePlugin.PngInfo()
    notes.add_text("figures", digest)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=notes, compress_level=2)
    return file.getvalue()
