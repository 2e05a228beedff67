"""A page's bytes, or its file, to a `Document` that says whether it can be judged."""

import gzip
import re
import zlib
from dataclasses import replace
from pathlib import Path

from biasindex.errors import InputError
from biasindex.method import MAX_TEXT_CHARS, MIN_TEXT_CHARS
from biasindex.read.document import Block, Document, Table, markdown_pieces
from biasindex.read.encoding import as_utf8
from biasindex.read.html import read_html
from biasindex.read.language import is_foreign
from biasindex.read.limits import MAX_DEPTH, MAX_PAGE_BYTES, MAX_PAGE_MEGABYTES, PageTooLarge

_IS_MARKDOWN = dict.fromkeys([".md", ".mdx", ".markdown"], True) | dict.fromkeys(
    [".html", ".htm", ".xhtml"], False
)
_SNIFFED_BYTES = 2_000
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a]")
_MAX_CONTROLS = 20
_BINARY_FORMATS = (b"%PDF-", b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b", b"{\\rtf")
_PREAMBLE = re.compile(rb"(?:\s*+(?:<!--.*?-->|<\?xml[^>]*+>))*+", re.S)
_WHOLE_HTML = re.compile(
    r"^[^\n`]{0,200}?<(?:!doctype html|html[\s>])|\A\s*<(?:head|body|meta|title)[\s>]", re.I
)
_HTML_START = re.compile(rb"<(?:!doctype html|(?:html|head|body|main|article|div|h1|p)(?:>| [a-z]{2}))", re.I)
_MARKDOWN_LINE = re.compile(r"^(?:#{1,6} \S|\|.*\|\s*$|[-*] \S)", re.M)
_HTML_BLOCK = re.compile(r"</?(?:p|div|h[1-6]|li|td|br|body)[\s>]")


def read_page(data: bytes, *, markdown: bool | None = None, charset: str | None = None) -> Document:
    """`markdown=None` tells the format from the content. `charset` is the HTTP header's.

    A page that can't be judged has a `skip_reason`; no content raises an error.
    """
    if len(data) > MAX_PAGE_BYTES:
        return Document("", [], skip_reason="too_large")
    markup = as_utf8(data, charset)
    start = _opening(markup)
    if data.startswith(_BINARY_FORMATS) or len(_CONTROLS.findall(start)) > _MAX_CONTROLS:
        # A browser shows the HTML behind stray bytes, whatever they pretend to be.
        if not (html := _HTML_START.search(markup)):
            return Document("", [], skip_reason="not_a_page")
        markup, markdown = markup[html.start() :], False
    try:
        document = _within_limit(_read(markup, _looks_like_markdown(start) if markdown is None else markdown))
    except (PageTooLarge, RecursionError):
        return Document("", [], skip_reason="too_large")
    if len(document.markdown) < MIN_TEXT_CHARS:
        document.skip_reason = document.skip_reason or "too_short"
    elif is_foreign(document.markdown, document.lang):
        document.skip_reason = "not_english"
    return document


def read_file(path: Path) -> Document:
    """Read an HTML or Markdown file, gzipped or not."""
    return read_page(load_file(path), markdown=is_markdown_file(path))


def is_markdown_file(path: Path) -> bool | None:
    """None when its name doesn't say."""
    return _IS_MARKDOWN.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def load_file(path: Path) -> bytes:
    """Unzipped, and no further than shows that it is past the limit."""
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
            return stream.read(MAX_PAGE_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path}: the gzip data is damaged or cut short. Save the page again.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of an HTML or Markdown file.") from None
    except ValueError:
        raise InputError(f"{str(path)!r} is no file name. Check the path.") from None


def require_readable(document: Document, file: Path) -> Document:
    """Raise for a file whose text could not be read at all."""
    if document.skip_reason == "not_a_page":
        raise InputError(f"{file}: not an HTML or Markdown page. Save the page in one of those formats.")
    if document.skip_reason == "too_large":
        raise InputError(
            f"{file}: past the limit on size or nesting ({MAX_PAGE_MEGABYTES} MB, {MAX_DEPTH} levels). "
            "Save only the page's content."
        )
    return document


def _opening(markup: bytes) -> str:
    """How the page starts, past any comments and XML declaration, which say nothing of its format."""
    start = preamble.end() if (preamble := _PREAMBLE.match(markup)) else 0
    return markup[start : start + _SNIFFED_BYTES].decode(errors="ignore").lstrip()


def _looks_like_markdown(start: str) -> bool:
    if _WHOLE_HTML.search(start):
        return False
    if start.startswith(("---", "+++")) or _MARKDOWN_LINE.search(start):
        return True
    return not start.startswith("<") and not _HTML_BLOCK.search(start)


def _read(markup: bytes, is_markdown: bool) -> Document:
    if not is_markdown:
        return read_html(markup)
    from biasindex.read.markdown import read_markdown

    return read_markdown(markup.decode(errors="replace"))


def _within_limit(document: Document) -> Document:
    if len(document.markdown) <= MAX_TEXT_CHARS:
        return document
    kept: list[Block] = []
    room = MAX_TEXT_CHARS
    for block, piece in zip(document.blocks, markdown_pieces(document.blocks), strict=True):
        if len(piece) > room:
            kept += _start_of(block, piece, room)
            break
        kept.append(block)
        room -= len(piece)
    return replace(document, blocks=kept, truncated=True)


def _start_of(block: Block, piece: str, room: int) -> list[Block]:
    """As much of a block as fits, when its Markdown `piece` is longer than `room`."""
    if isinstance(block, Table):
        whole_lines = piece[:room].lstrip("\n").count("\n")
        return [Table(block.rows[: whole_lines - 1])] if whole_lines > 1 else []
    text = block.text[: room - len(piece)].rstrip()
    return [replace(block, text=text)] if text else []
