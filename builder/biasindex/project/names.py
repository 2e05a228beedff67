"""Companies' names: those that were learned, those in doubt, and the editor's answers."""

from collections.abc import Sequence
from typing import NamedTuple

from biasindex.company import Company
from biasindex.inputs import validate
from biasindex.project import Project
from biasindex.project.companies import change_company, load_companies
from biasindex.rank.index import open_index
from biasindex.store.store import Store


class NameQuestion(NamedTuple):
    """`guesses` may be its products. `titles` are of its pages that read as a third party's comparisons."""

    domain: str
    name: str
    products: list[str]
    guesses: list[str]
    titles: list[str]


def with_learned_names(project: Project, listed: Sequence[Company]) -> list[Company]:
    stored = Store(project.data).current_companies() if project.data.is_dir() else {}
    return [stored[each.domain].named(each) if each.domain in stored else each for each in listed]


def open_questions(project: Project, held: bool = False) -> list[NameQuestion]:
    listed = load_companies(project)
    settled = {company.domain for company in listed if company.product_names}
    with open_index(Store(project.data), held=held, listed=listed) as index:
        return [NameQuestion(**row) for row in index.rows("names_in_doubt") if row["domain"] not in settled]


def settle_names(project: Project, domain: str, name: str, products: Sequence[str]) -> None:
    """The next update judges its pages under these names. One that sells nothing is its own only product."""
    typed = {"domain": domain, "company": name, "product_names": [each for each in products if each.strip()]}
    answer = validate(Company, typed, "The names")
    names = {"company": answer.name, "product_names": list(answer.product_names) or [answer.name]}
    change_company(project, answer.domain, names)
