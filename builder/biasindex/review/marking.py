"""A document as the passages that the editor can choose, each marked with the evidence that it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from biasindex.judge.evidence import clip
from biasindex.rank.index import Row
from biasindex.read.document import Block, Document, Heading, Table
from biasindex.read.sentences import split_sentences


@dataclass(slots=True)
class ChoosablePassage:
    """A sentence, a heading or a table row. `quote` and `column` are how a correction would quote it."""

    cells: list[str]
    quote: str
    column: str = ""
    marks: list[Row] = field(default_factory=list)


def marked_blocks(
    document: Document, evidence: Sequence[Row]
) -> list[tuple[str, Block, list[ChoosablePassage]]]:
    """Each block's kind, the block, and its pieces."""
    in_prose = [said for said in evidence if not (said["row"] or said["column"])]
    return [
        (
            type(block).__name__,
            block,
            list(_rows(block, evidence) if isinstance(block, Table) else _sentences(block, in_prose)),
        )
        for block in document.blocks
    ]


def _sentences(block: Block, evidence: Sequence[Row]) -> Iterator[ChoosablePassage]:
    """A quote may be part of a sentence, or run over several."""
    assert not isinstance(block, Table)
    spans = [
        (at, at + len(said["quote"]), said)
        for said in evidence
        if (at := block.text.find(said["quote"])) >= 0
    ]
    end = 0
    for text in [block.text] if isinstance(block, Heading) else split_sentences(block.text):
        start = max(block.text.find(text, end), end)
        end = start + len(text)
        yield ChoosablePassage(
            [text], clip(text), marks=[said for first, last, said in spans if first < end and start < last]
        )


def _rows(table: Table, evidence: Sequence[Row]) -> Iterator[ChoosablePassage]:
    header = " | ".join(table.rows[0])
    for cells in table.rows:
        line = " | ".join(cells)
        marks = [
            said
            for said in evidence
            if said["quote"].replace("\\|", "|") in line
            and cells[0].startswith(said["row"])
            and said["column"].replace("\\|", "|") in header
        ]
        yield ChoosablePassage(cells, clip(line), clip(header), marks)
