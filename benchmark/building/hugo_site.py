"""A Hugo site that renders a built index's company pages from its published rows.

Hugo is spared all it can be: the rows come ranked, counted, sorted and already split into pages, with
the quotes under their questions, and the opening sentences and the pager's links ready made.
"""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

from biasindex import method
from biasindex.formatting import ANSWER_WORDS, EVIDENCE_WORDS, finding


def write_hugo_site(built: Path, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("hugo"), folder)
    for name in ("assets", "content", "config/_default"):
        (folder / name).mkdir(parents=True)
    questions = [
        {
            "id": id,
            "key": question.key,
            "name": question.name,
            "asks": question.asks,
            "words": ANSWER_WORDS,
            "findings": {said: finding(question, said) for said in ANSWER_WORDS}
            | {"unclear": f"{question.asks} {finding(question, 'unclear')}"},
        }
        for id, question in zip(method.QUESTION_IDS, method.QUESTIONS, strict=True)
    ]
    (folder / "config/_default/params.json").write_text(
        json.dumps({"questions": questions, "kinds": EVIDENCE_WORDS})
    )
    for listed in json.loads((built / "companies.json").read_bytes())["companies"]:
        _write_company(built, folder, listed["domain"])


def company_pages(built: Path, domain: str) -> list[Path]:
    later = sorted((built / domain).glob("[0-9]*/index.html"), key=lambda path: int(path.parent.name))
    return [built / domain / "index.html", *later]


def _write_company(built: Path, folder: Path, domain: str) -> None:
    company = json.loads((built / f"{domain}.json").read_bytes())
    # The page shows none of this, so Hugo need not parse it.
    del company["rivals_say"]
    by_id = {page["id"]: page | {"evidence": _by_question(page["evidence"])} for page in company["pages"]}
    for number, path in enumerate(company_pages(built, domain), 1):
        name = f"{domain.replace('.', '-')}-{number}"
        rows = company | _as_shown(path.read_text(), by_id)
        (folder / "assets" / f"{name}.json").write_text(json.dumps(rows))
        front = {
            "url": f"/{path.parent.relative_to(built)}/",
            "params": {"rows": f"{name}.json", "number": number},
        }
        (folder / "content" / f"{name}.md").write_text(json.dumps(front) + "\n")


def _by_question(quotes: list[dict[str, str]] | None) -> dict[str, list[dict[str, str]]]:
    grouped = defaultdict(list)
    for quote in quotes or ():
        grouped[quote["question"]].append(quote)
    return grouped


def _as_shown(html: str, by_id: dict[str, dict[str, object]]) -> dict[str, object]:
    def every(pattern: str) -> list[str]:
        return re.findall(pattern, html, re.DOTALL)

    pager = "".join(every(r'aria-label="Pages, top">(.*?)</nav>'))
    return {
        "pages": [by_id[id] for id in every(r'<article class="result" id="([^"]+)"')],
        "meaning": "".join(every(r'<p class="meaning[^>]*>(.*?)</p>')),
        "rival_names": every(r'<option value="([^"]+)">(?=<)'),
        "self_ranking": [
            {"id": id, "title": by_id[id]["title"]} for id in every(r'<li><a href="results/#([^"]+)"')
        ],
        "pager": [
            {"href": href, "text": text} for href, text in re.findall(r'href="([^"]+)"[^>]*>([^<]+)', pager)
        ],
    }
