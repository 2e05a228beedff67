"""The editor's decisions as labelled pages for `biasindex benchmark run`."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from biasindex import method
from biasindex.errors import InputError
from biasindex.files import replace_text
from biasindex.project import Project
from biasindex.rank.index import Row
from biasindex.read.document import Block, Document, Table, markdown_pieces
from biasindex.review.edition import edition_of
from biasindex.update.cache import cached_document

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&{}~#]|^[-+=:]|(?<=\d)[.)](?= )")


@dataclass(frozen=True, slots=True)
class ExportSummary:
    """`unfinished` pages lack a yes or no to some question, and `uncached` ones their text."""

    path: Path
    pages: int
    unfinished: int
    uncached: int


def export_labels(project: Project, folder: Path) -> ExportSummary:
    """Writes labels.jsonl, and beside it each page's text as the judge read it."""
    with edition_of(project) as edition:
        ruled = [row for row in edition.index.rows("judged_texts") if row["decided"]]
    labelled = [(row, label) for row in ruled if (label := _label(row))]
    lines = []
    for row, label in labelled:
        if document := cached_document(project, row["text_hash"]):
            file = f"pages/{row['text_hash']}.md"
            (folder / "pages").mkdir(parents=True, exist_ok=True)
            replace_text(folder / file, _markdown(document))
            names = {"publisher": row["company"], "products": row["product_names"]}
            lines.append(json.dumps({"id": row["url"], "url": row["url"], "file": file, **names, **label}))
    if not lines:
        raise InputError(
            "No page has all its answers settled and its text cached. Settle some in `biasindex review`."
        )
    replace_text(path := folder / "labels.jsonl", "\n".join([*lines, ""]))
    return ExportSummary(path, len(lines), len(ruled) - len(labelled), len(labelled) - len(lines))


def _label(row: Row) -> Row | None:
    decided = row["decided"]
    if (page_type := decided.get("page_type", method.COMPARISON)) != method.COMPARISON:
        return {"page_type": page_type}
    if row["outcome"] != "scored" or any(
        decided.get(key) not in ("yes", "no") for key in method.QUESTION_KEYS
    ):
        return None
    return {"page_type": page_type, "flags": {key: decided[key] == "yes" for key in method.QUESTION_KEYS}}


def _markdown(document: Document) -> str:
    """Escaped, so that it reads back as the same blocks."""
    body = "".join(markdown_pieces([_escaped(block) for block in document.blocks]))
    return f"---\ntitle: {json.dumps(document.title, ensure_ascii=False)}\nlang: en\n---\n\n{body}\n"


def _escaped(block: Block) -> Block:
    def escape(text: str) -> str:
        return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)

    if isinstance(block, Table):
        return Table([[escape(cell) for cell in row] for row in block.rows])
    return replace(block, text=escape(block.text))
