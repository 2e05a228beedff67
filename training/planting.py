"""Plants single labelled sentences in made-up pages.

Otherwise the encoder learns that a hostile page concedes nothing, and overlooks its one honest line.
"""

import random
from dataclasses import replace
from functools import cache

from biasindex.judge.verdict import EvidenceKind
from biasindex.read.document import Block, Heading, Paragraph
from training.pages import Page
from training.written import FOLDER, tagged

_SENTENCES_A_PAGE = 3
_HEADINGS = ("", "", "", "", "One more thing", "The details", "In all honesty", "Good to know", "Summary")


def planted(page: Page, lots: random.Random) -> Page:
    """Its quotes gain the sentences, and its flags are no longer known."""
    if not page.rivals or page.quotes is None:
        return page
    blocks, quotes = list(page.document.blocks), {kind: list(texts) for kind, texts in page.quotes.items()}
    for sentence, kinds in lots.sample(_sentences(), _SENTENCES_A_PAGE):
        text = sentence.replace("Acme", page.publisher.name).replace("Bolt", page.rivals[0])
        heading = lots.choice(_HEADINGS)
        place = lots.choice(_section_ends(blocks))
        blocks[place:place] = [Heading(2, heading), Paragraph(text)] if heading else [Paragraph(text)]
        for kind in kinds:
            quotes.setdefault(kind, []).append(text)
    return replace(page, document=replace(page.document, blocks=blocks), quotes=quotes, flags={})


def _section_ends(blocks: list[Block]) -> list[int]:
    """Anywhere else, a sentence could part a concession from the one that takes it back."""
    return [place for place, block in enumerate(blocks) if place and isinstance(block, Heading)] + [
        len(blocks)
    ]


@cache
def _sentences() -> list[tuple[str, list[EvidenceKind]]]:
    lines = (FOLDER / "sentences.txt").read_text(encoding="utf-8").splitlines()
    return [tagged(line, f"sentences.txt, line {number}") for number, line in enumerate(lines, 1) if line]
