"""`biasindex suggest`: the rivals that the index's pages name and the index lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from biasindex.company import Company
from biasindex.judge.publisher import PublisherNames, name_key
from biasindex.judge.site_names import names_of
from biasindex.project import Project
from biasindex.project.companies import load_companies
from biasindex.project.corrections import load_corrections
from biasindex.rank.index import open_index
from biasindex.store.store import Store


@dataclass(frozen=True)
class Suggestion:
    """`domains` are those that the pages link to for it, the commonest first."""

    name: str
    pages: int
    named_by: list[str]
    domains: list[str]


@dataclass
class _Rival:
    spellings: Counter[str] = field(default_factory=Counter)
    pages: set[str] = field(default_factory=set)
    named_by: set[str] = field(default_factory=set)
    domains: Counter[str] = field(default_factory=Counter)


def suggest_companies(project: Project, *, held: bool = False) -> list[Suggestion]:
    """Those named on the most pages come first."""
    listed = load_companies(project)
    rivals: dict[str, _Rival] = defaultdict(_Rival)
    with open_index(Store(project.data), load_corrections(project), listed=listed, held=held) as index:
        stored = [
            Company(domain=row["domain"], company=row["company"], product_names=row["product_names"])
            for row in index.rows("leaderboard")
        ]
        for domain, url, name, linked_sites in index.stream("named_rivals"):
            rival = rivals[name_key(name)]
            rival.spellings[name] += 1
            rival.pages.add(url)
            rival.named_by.add(domain)
            rival.domains.update(_sites_for(name, linked_sites or {}))
    known = _Known([*listed, *stored])
    found = [
        Suggestion(name, len(rival.pages), sorted(rival.named_by), _commonest(rival.domains))
        for rival in rivals.values()
        if not known.has(name := _commonest(rival.spellings)[0], rival.domains)
    ]
    return sorted(found, key=lambda each: (-each.pages, -len(each.named_by), each.name))


def _sites_for(name: str, linked_sites: dict[str, str]) -> Iterator[str]:
    """A site that is named like it, or whose home page is linked by its name. A review of it is neither."""
    for site, label in linked_sites.items():
        if names_of(site).owns(name) or name_key(label) == name_key(name):
            yield site


def _commonest(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda each: (-counts[each], each))


class _Known:
    def __init__(self, companies: Iterable[Company]) -> None:
        self._by_key: dict[str, list[tuple[Company, PublisherNames]]] = defaultdict(list)
        self._sites: set[str] = set()
        for company in companies:
            self._sites |= company.sites
            for domain in (company.domain, *company.aliases):
                names = names_of(domain, company.company, company.product_names)
                for key in names.keys:
                    self._by_key[key].append((company, names))

    def has(self, name: str, linked: Counter[str]) -> bool:
        """Also under a longer name, such as "Bolt CRM", or one that the pages link to a listed site."""
        key = name_key(name)
        near = (each for end in range(len(key)) for each in self._by_key.get(key[: end + 1], ()))
        return not self._sites.isdisjoint(_commonest(linked)[:1]) or any(
            names.owns(name) and key not in map(name_key, company.not_mentions) for company, names in near
        )
