"""site/companies.yml."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from biasindex.company import Company
from biasindex.domains import site_of
from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.project import Project
from biasindex.project.yaml_lists import ListFile, editing, read_entries


def companies_file(project: Project) -> Path:
    return project.site / "companies.yml"


def load_companies(project: Project) -> list[Company]:
    return _companies(read_entries(companies_file(project)))


def _companies(entries: Iterable[tuple[str, Any]]) -> list[Company]:
    placed = [
        (place, validate(Company, {"domain": entry} if isinstance(entry, str) else entry, place))
        for place, entry in entries
    ]
    refuse_shared_hosts(placed)
    return [company for _, company in placed]


def current_list(project: Project) -> list[Company] | None:
    """None when the file is missing: a list that is lost must not take every company off the site."""
    return load_companies(project) if companies_file(project).exists() else None


def company_at(typed: str) -> Company:
    """A company from its domain or a pasted address. An address with a port is a staging site."""
    company = validate(Company, {"domain": typed}, "add")
    if "://" in typed and ":" in site_of(typed.strip()):
        return Company(domain=company.domain, hosts=(typed,))
    return company


def refuse_shared_hosts(placed: Iterable[tuple[str, Company]]) -> None:
    owners: dict[str, Company] = {}
    for place, company in placed:
        for site in sorted(company.sites):
            if (owner := owners.setdefault(site, company)) is not company:
                raise InputError(
                    f"{place}: {site} already belongs to {owner.domain}. "
                    "No host may belong to two entries: remove it from one."
                )


def add_companies(project: Project, companies: Iterable[Company]) -> list[Company]:
    """Append those whose hosts nobody has yet, keeping the file's comments. Returns the ones added."""
    with _editing(project) as (file, listed):
        taken = {site for company in listed for site in company.sites}
        added = []
        for company in companies:
            if not company.sites & taken:
                taken |= company.sites
                added.append(company)
        if added:
            file.append(*(company.model_dump(mode="json", exclude_defaults=True) for company in added))
    return added


def change_company(project: Project, domain: str, values: Mapping[str, Any]) -> None:
    with _editing(project) as (file, listed):
        positions = {company.domain: position for position, company in enumerate(listed)}
        if domain not in positions:
            raise InputError(f"{domain} is not in {companies_file(project)}. Add it with `biasindex add`.")
        file.change(positions[domain], values, bare_key="domain")


@contextmanager
def _editing(project: Project) -> Iterator[tuple[ListFile, list[Company]]]:
    from filelock import FileLock

    project.cache.mkdir(exist_ok=True)
    with FileLock(project.cache / "companies.lock"), editing(companies_file(project)) as file:
        yield file, _companies(file.entries)
