"""site/companies.yml."""

from collections.abc import Iterable
from pathlib import Path

import yaml

from biasindex.company import Company
from biasindex.domains import site_of
from biasindex.errors import InputError
from biasindex.inputs import read_text, validate
from biasindex.project import Project
from biasindex.project.yaml_lists import read_entries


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
    listed = load_companies(project)
    taken = {site for company in listed for site in company.sites}
    added = []
    for company in companies:
        if not company.sites & taken:
            taken |= company.sites
            added.append(company)
    if added:
        _append(companies_file(project), listed, added)
    return added


def _append(path: Path, listed: list[Company], added: list[Company]) -> None:
    text = read_text(path) if path.exists() else ""
    kept = [line for line in text.splitlines() if line.strip() not in ("[]", "...")]
    first_entry = next((line for line in kept if line.lstrip().startswith("- ")), None)
    if first_entry is None:
        # Entries in YAML's bracket style can't be appended to, so they are written out again.
        kept, added = [line for line in kept if line.startswith("#")], listed + added
    indent = first_entry.partition("-")[0] if first_entry else ""
    entries = [company.model_dump(mode="json", exclude_defaults=True) for company in added]
    dumped = yaml.dump(entries, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(
        "\n".join([*kept, *(indent + line for line in dumped.splitlines()), ""]), encoding="utf-8"
    )
    draft.replace(path)
