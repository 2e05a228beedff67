"""One document from the views of a page, as its tabs and accordions were opened in turn."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from biasindex.method import MAX_TEXT_CHARS, MIN_TEXT_CHARS
from biasindex.read.document import Block, Document
from biasindex.read.outline import text_of


def merged(earlier: Document, later: Document) -> Document:
    """New blocks go where they appeared, after those that they displaced."""
    both = replace(later, blocks=list(_union(earlier.blocks, later.blocks)))
    if earlier.truncated or len(both.markdown) > MAX_TEXT_CHARS:
        return replace(earlier, truncated=True)
    is_short = later.skip_reason == "too_short" and len(both.markdown) >= MIN_TEXT_CHARS
    return replace(both, skip_reason=None) if is_short or not earlier.skip_reason else both


def shows_all_of(seen: Document, read: Document) -> bool:
    return _passages(read) <= _passages(seen)


def _passages(document: Document) -> set[tuple[str, str, str]]:
    return {(passage.text, passage.row, passage.column) for passage in document.passages}


def _union(earlier: list[Block], later: list[Block]) -> Iterator[Block]:
    matcher = SequenceMatcher(None, list(map(repr, earlier)), list(map(repr, later)), autojunk=False)
    for change, start, end, later_start, later_end in matcher.get_opcodes():
        old, new = earlier[start:end], later[later_start:later_end]
        if change != "equal":
            yield from (block for block in old if not any(_grew_into(block, other) for other in new))
        yield from new


def _grew_into(block: Block, other: Block) -> bool:
    """As a paragraph or a table does after "show more"."""
    return type(block) is type(other) and text_of(other).startswith(text_of(block).rstrip(".… "))
