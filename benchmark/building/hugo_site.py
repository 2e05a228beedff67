"""A Hugo site that renders a built index's company pages from its published rows.

Hugo is spared all it can be: the rows come ranked, counted, sorted and already split into pages.
"""

import json
import re
import shutil
from pathlib import Path

from biasindex import method
from biasindex.wording import ANSWER_WORDS, EVIDENCE_WORDS, finding


def write_hugo_site(built: Path, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("hugo"), folder)
    for name in ("assets", "content", "config/_default"):
        (folder / name).mkdir(parents=True)
    questions = [
        {
            "id": id,
            "key": question.key,
            "name": question.name,
            "words": ANSWER_WORDS,
            "findings": {said: finding(question, said) for said in ANSWER_WORDS},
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
    by_id = {page["id"]: page for page in company["pages"]}
    for number, path in enumerate(company_pages(built, domain), 1):
        name = f"{domain.replace('.', '-')}-{number}"
        pages = [by_id[id] for id in re.findall(r'<article class="result" id="([^"]+)"', path.read_text())]
        (folder / "assets" / f"{name}.json").write_text(json.dumps(company | {"pages": pages}))
        front = {
            "url": f"/{path.parent.relative_to(built)}/",
            "params": {"rows": f"{name}.json", "number": number},
        }
        (folder / "content" / f"{name}.md").write_text(json.dumps(front) + "\n")
