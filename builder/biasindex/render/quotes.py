"""A quote as HTML, with a link to its place on the vendor's page.

A site holds several quotes for each page, and as a macro they took a quarter of a build.
"""

from collections.abc import Iterable, Mapping
from html import escape

from markupsafe import Markup

from biasindex.formatting import EVIDENCE_WORDS, row_cells
from biasindex.judge.evidence import fragment_url
from biasindex.method import QUESTION_KEYS

Quote = Mapping[str, str]

_WORDS_A_TERM = 6


def quoted(said: Quote, url: str) -> Markup:
    return Markup(_blockquote(said, url))


def with_quotes(findings: Markup, quotes: Iterable[Quote], url: str) -> Markup:
    """`findings` has a <dd> for each question, in order. Each quote goes at the end of its question's."""
    parts = str(findings).split("</dd>")
    for said in quotes:
        parts[QUESTION_KEYS.index(said["question"])] += _blockquote(said, url)
    return Markup("</dd>".join(parts))


def _blockquote(said: Quote, url: str) -> str:
    text = _in_table(said) if said["row"] or said["column"] else f"“{escape(said['quote'])}”"
    return (
        f'<blockquote class="{said["kind"]}"><p>{text}</p> <a href="{escape(quote_url(url, said))}" '
        f'rel="nofollow noopener">{EVIDENCE_WORDS[said["kind"]]}</a></blockquote>'
    )


def _in_table(said: Quote) -> str:
    if cells := row_cells(said["quote"], said["column"]):
        place = {"row": cells[0][1]}
        text = " · ".join(
            (heading and f"{heading}: ") + (f"“{cell}”" if cell else "blank") for heading, cell in cells[1:]
        )
    else:
        place, text = {"row": said["row"], "column": said["column"]}, f"“{said['quote']}”"
    where = "".join(f", {part} “{label}”" for part, label in place.items() if label)
    return f'<span class="cell">In a table{escape(where)}</span> {escape(text)}'


def quote_url(url: str, said: Quote) -> str:
    cells = said["column"] and [text for _, text in row_cells(said["quote"], said["column"]) if text]
    if not cells:
        return fragment_url(url, said["row"] or said["quote"])
    label, *others = (cell.split() for cell in cells)
    if not others:
        return fragment_url(url, cells[0])
    # A browser goes to the first term that it finds. The row's label alone comes last, because prose may
    # hold it too, and it is needed, because a cell that we read as "Yes" may be an icon.
    terms = [f"{_term(label[-_WORDS_A_TERM:])},-{_term(others[0][:_WORDS_A_TERM])}"]
    if len(longest := max(others, key=len)) > 2:
        terms.append(_term(longest[:_WORDS_A_TERM]))
    address, directive, label_term = fragment_url(url, cells[0]).rpartition("text=")
    return address + directive + "&text=".join([*terms, label_term])


def _term(words: list[str]) -> str:
    return fragment_url("", " ".join(words)).partition("text=")[2]
