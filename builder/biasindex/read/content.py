"""Choosing a page's content from all that was read. In doubt, a block stays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from biasindex.read.clutter import TOO_MUCH_TO_DROP
from biasindex.read.document import LABEL_LEVEL, Block, Heading, ListItem, Paragraph, Table
from biasindex.read.outline import Outline, Region, text_of

# An element is the content when it holds this share of the unlinked text around it.
_ROOT_SHARES = {"main": 0.3, "article": 0.7}
_PROSE_CHARS = 100
_MIN_SENTENCE_WORDS = 4
_MAX_TITLE_CHARS = 50
_MAX_TEASER_LINES = 60
_MAX_TEASER_CHARS = 400
_MIN_MENU_LINKS = 3
# With this share of its text in links, a page is a listing, and the links are its content.
_LISTING_SHARE = 0.25
_MIN_REPEAT_CHARS = 60
_MAX_COPIED_LINES = 200
_FURTHER_READING = re.compile(
    r"""(?:(?:related|similar|recent|latest|popular|trending|recommended|more|other|featured)\ (?:\w+\ )?
            (?:posts?|articles?|stories|reads?|reading|content|news|blogs?|resources|insights|guides)
        | related | (?:keep|continue|further)\ reading | read\ (?:next|more|also) | up\ next
        | you\ (?:may|might)\ (?:also\ )?(?:like|enjoy|be\ interested).*
        | (?:more|latest)\ from\ .* | about\ the\ author | leave\ a\ (?:reply|comment).*)[:.…]*""",
    re.VERBOSE,
)


@dataclass(slots=True)
class _Line:
    block: Block
    text: str
    linked: bool

    @property
    def is_prose(self) -> bool:
        return not self.linked and (len(self.text) >= _PROSE_CHARS or isinstance(self.block, Table))


def choose_content(outline: Outline, *, keep_beside: bool) -> list[Block]:
    lines = list(map(_Line, outline.blocks, map(text_of, outline.blocks), outline.linked))
    lines = _within_root(lines, outline.regions, keep_beside)
    lines = _from_title(lines)
    lines = _without_further_reading(lines)
    lines = _without_menus(lines)
    return list(_without_repeats(_without_copied_sections(lines)))


def _within_root(lines: list[_Line], regions: list[Region], keep_beside: bool) -> list[_Line]:
    """The <main>, then the largest <article>, without the suspects. `keep_beside` adds the prose around."""
    if not regions:
        return lines
    before = [0, *accumulate(0 if line.linked else len(line.text) for line in lines)]

    def weight(region: Region) -> int:
        return before[region.end] - before[region.start]

    root = Region("main", 0, len(lines))
    for kind, share in _ROOT_SHARES.items():
        within = (r for r in regions if r.kind == kind and root.start <= r.start and r.end <= root.end)
        largest = max(within, key=weight, default=None)
        if largest and weight(largest) >= share * weight(root) > 0:
            root = largest
    kept: list[_Line | None] = list(lines)
    for region in regions:
        if region.kind == "suspect" and weight(region) < TOO_MUCH_TO_DROP * weight(root):
            kept[region.start : region.end] = map(_if_never_clutter, lines[region.start : region.end])
    above, inside, below = (
        list(filter(None, kept[a:b])) for a, b in pairwise([0, root.start, root.end, None])
    )
    if not keep_beside:
        return inside
    opening = list(_sections_of_prose(above))
    title = [] if any(map(_is_title, opening + inside)) else list(filter(_is_title, above))[-1:]
    return [*title, *opening, *inside, *_sections_of_prose(below)]


def _sections_of_prose(lines: list[_Line]) -> Iterator[_Line]:
    """Of what stands beside the content, the sections that say something. The rest is scraps and links."""
    starts = [
        at
        for at, line in enumerate(lines)
        if isinstance(line.block, Heading) and line.block.level < LABEL_LEVEL
    ]
    for start, end in pairwise([0, *starts, len(lines)]):
        section = lines[start:end]
        said = [at for at, line in enumerate(section) if _says_something(line)]
        if said and not (start in starts and section[0].linked):
            yield from section[0 if start in starts else said[0] : said[-1] + 1]


def _says_something(line: _Line) -> bool:
    if line.linked or isinstance(line.block, Heading) or "©" in line.text:
        return False
    is_sentence = line.text.count(" ") >= _MIN_SENTENCE_WORDS - 1 and line.text.endswith((".", "!"))
    return is_sentence or line.is_prose or isinstance(line.block, ListItem)


def _if_never_clutter(line: _Line) -> _Line | None:
    """A title or a table outlives the form or header around it."""
    is_table = isinstance(line.block, Table) and "cookie" not in line.text[:200].lower()
    return line if _is_title(line) or is_table else None


def _is_title(line: _Line) -> bool:
    return isinstance(line.block, Heading) and line.block.level == 1 and not line.linked


def _from_title(lines: list[_Line]) -> list[_Line]:
    """Scraps above the first <h1> belong to the site."""
    for index, line in enumerate(lines):
        if isinstance(line.block, Heading) and line.block.level == 1:
            return lines[index:] if index < len(lines) / 2 else lines
        if line.is_prose:
            break
    return lines


def _without_further_reading(lines: list[_Line]) -> list[_Line]:
    kept: list[_Line] = []
    start = 0
    for index, line in enumerate(lines):
        if (
            6 < len(line.text) < _MAX_TITLE_CHARS
            and not line.linked
            and index >= start
            and _FURTHER_READING.fullmatch(line.text.lower())
            and isinstance(block := line.block, Heading | Paragraph)
        ):
            kept += lines[start:index]
            start = _end_of_teasers(lines, index + 1, block.level if isinstance(block, Heading) else 0)
    return kept + lines[start:]


def _end_of_teasers(lines: list[_Line], start: int, level: int) -> int:
    """Teasers are links, scraps, and at most one short paragraph for each link or heading."""
    end = start
    may_describe = False
    for index in range(start, min(len(lines), start + _MAX_TEASER_LINES)):
        line = lines[index]
        block, text, linked = line.block, line.text, line.linked
        is_heading = isinstance(block, Heading)
        if line.is_prose and (not may_describe or len(text) > _MAX_TEASER_CHARS or isinstance(block, Table)):
            return end
        if isinstance(block, Heading) and not linked and (block.level <= level or not level):
            return index if level else end
        if linked:
            end = index + 1
        may_describe = not line.is_prose and (
            may_describe or is_heading or (linked and not isinstance(block, ListItem))
        )
    return len(lines) if len(lines) - start <= _MAX_TEASER_LINES else end


def _without_menus(lines: list[_Line]) -> list[_Line]:
    """Runs of links go, unless they are numbered or introduced, as a list of rivals is."""
    links = [len(line.text) for line in lines if line.linked]
    if len(links) < _MIN_MENU_LINKS or sum(links) > _LISTING_SHARE * sum(len(line.text) for line in lines):
        return lines
    kept: list[_Line] = []
    for is_link, group in groupby(lines, key=_is_menu_entry):
        run = list(group)
        if not is_link or len(run) < _MIN_MENU_LINKS or (kept and _introduces(kept[-1], run[0])):
            kept += run
    return kept


def _is_menu_entry(line: _Line) -> bool:
    return line.linked and len(line.text) < _PROSE_CHARS and getattr(line.block, "number", None) is None


def _introduces(line: _Line, first: _Line) -> bool:
    is_section_title = isinstance(line.block, Heading) and line.block.level < 4
    return line.text.endswith(":") or (
        isinstance(first.block, ListItem) and (line.is_prose or is_section_title)
    )


def _without_copied_sections(lines: list[_Line]) -> list[_Line]:
    """A page may give a section, heading and all, once for each screen width."""
    kept: list[_Line] = []
    last_at: dict[str, int] = {}
    at = 0
    while at < len(lines):
        line = lines[at]
        if isinstance(line.block, Heading) and line.block.level < LABEL_LEVEL:
            length = len(kept) - last_at.get(line.text, len(kept))
            if 0 < length <= _MAX_COPIED_LINES and kept[-length:] == lines[at : at + length]:
                at += length
                continue
            last_at[line.text] = len(kept)
        kept.append(line)
        at += 1
    return kept


def _without_repeats(lines: list[_Line]) -> Iterator[Block]:
    """Pages repeat passages for phones and carousels. Under another heading, the same words are news."""
    seen: set[tuple[str, str]] = set()
    heading = ""
    for line in lines:
        block, text = line.block, line.text
        if isinstance(block, Heading):
            heading = text
        elif len(text) >= _MIN_REPEAT_CHARS and not isinstance(block, ListItem):
            if (heading, text) in seen:
                continue
            seen.add((heading, text))
        yield block
