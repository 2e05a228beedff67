"""Pages against stored screenshots. `make snapshots` refreshes them.

The site uses each machine's own fonts, so these tests put pinned ones in their place.
"""

import base64
import io
import os
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image, ImageChops

STORED = Path(__file__).with_name("snapshots")
PAGES = {
    "leaderboard": "",
    "company": "acme.example/",
    "fair-player": "bolt.example/",
    "methodology": "methodology/",
    "changes": "changes/",
    "head-to-head": "acme.example/vs/bolt.example/",
}
FACES = [
    ("Sans", "100 500", files("font_source_sans_pro") / "files/SourceSansPro-Regular.ttf"),
    ("Sans", "600 900", files("font_source_sans_pro") / "files/SourceSansPro-Bold.ttf"),
    ("Serif", "100 500", files("font_source_serif_pro") / "files/SourceSerifPro-Regular.ttf"),
    ("Serif", "600 900", files("font_source_serif_pro") / "files/SourceSerifPro-Bold.ttf"),
]
PINNED = ":root { --sans: PinnedSans; --serif: PinnedSerif } code { font-family: PinnedSans } " + (
    # A picture's text can't be given a font from outside it.
    "img { visibility: hidden } * { text-rendering: geometricPrecision }"
)


def screenshot(page):
    faces = "".join(
        f"@font-face {{ font-family: Pinned{family}; font-weight: {weights}; "
        f"src: url(data:font/ttf;base64,{base64.b64encode(file.read_bytes()).decode()}) }}"
        for family, weights, file in FACES
    )
    page.add_style_tag(content=faces + PINNED)
    page.evaluate("Promise.all([...document.fonts].map(face => face.load()))")
    return Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")


def differing_blocks(one, other):
    """Compared in blocks of 2 by 2 pixels, which forgives antialiasing but not a changed digit."""
    difference = ImageChops.difference(one.reduce(2), other.reduce(2)).convert("L")
    return sum(difference.histogram()[64:])


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("name", PAGES)
def test_page_looks_as_stored(visit, shown, tmp_path, name, width):
    taken = screenshot(visit(shown.site, PAGES[name], width, bypass_csp=True))
    path = STORED / f"{name}-{width}.webp"
    if os.environ.get("REFRESH_SNAPSHOTS"):
        taken.save(path, lossless=True)
    stored = Image.open(path).convert("RGB")
    if taken.size != stored.size or differing_blocks(taken, stored):
        taken.save(tmp_path / f"{name}.png")
        pytest.fail(
            f"{path.name} differs from {tmp_path / name}.png. If that is meant, run `make snapshots`."
        )


def test_the_comparison_notices_one_changed_figure(visit, shown):
    page = visit(shown.site, bypass_csp=True)
    before = screenshot(page)
    page.locator(".board .total b").first.evaluate("figure => figure.textContent = '18'")
    assert differing_blocks(before, screenshot(page))
