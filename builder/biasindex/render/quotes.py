"""Links from a quote to its place on the vendor's page."""

from collections.abc import Mapping

from biasindex.judge.evidence import fragment_url
from biasindex.wording import row_cells

_WORDS_A_TERM = 6


def quote_url(url: str, said: Mapping[str, str]) -> str:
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
