"""Made-up pages for the reading tests."""

from biasindex.read.document import Table
from biasindex.read.page import read_page

PROSE = (
    "Acme and Bolt both keep a small team's customer records in one place, but they grew from different "
    "ideas of what a working day looks like. This page sets out where each of them is strong, what each "
    "costs, and who should pick which."
)
CONCESSION = "Bolt is the better choice for large teams."


def html(body, head="", lang="en"):
    return f'<!doctype html><html lang="{lang}"><head>{head}</head><body>{body}</body></html>'


def read(body, **parts):
    return read_page(html(body, **parts).encode())


def article(body):
    """The text of `body`, read in the middle of an ordinary article."""
    text = read(f"<main><p>{PROSE}</p>{body}</main>").markdown
    assert text.startswith(PROSE)
    return text.removeprefix(PROSE).strip()


def markdown(source):
    return read_page(source.encode(), markdown=True)


def rows(document):
    (table,) = [block for block in document.blocks if isinstance(block, Table)]
    return table.rows
