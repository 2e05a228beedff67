"""site/companies.yml."""

from collections.abc import Iterable
from pathlib import Path

from biasindex.company import Company
from biasindex.domains import site_of
from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.project import Project
from biasindex.project.yaml_lists import append_entries, read_entries


def companies_file(project: Project) -> Path:
    return project.site / "companies.yml"


def load_companies(project: Project) -> list[Company]:
    placed = [
        (place, validate(Company, {"domain": entry} if isinstance(entry, str) else entry, place))
        for place, entry in read_entries(companies_file(project))
    ]
    refuse_shared_hosts(placed)
    return [company for _, company in placed]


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
    from filelock import FileLock

    project.cache.mkdir(exist_ok=True)
    with FileLock(project.cache / "companies.lock"):
        taken = {site for company in load_companies(project) for site in company.sites}
        added = []
        for company in companies:
            if not company.sites & taken:
                taken |= company.sites
                added.append(company)
        if added:
            entries = [company.model_dump(mode="json", exclude_defaults=True) for company in added]
            append_entries(companies_file(project), entries)
    return added
