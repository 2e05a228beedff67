"""Where an index comes from: a project, a built site or a published one. All give the same JSON."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

from biasindex.domains import has_web_scheme
from biasindex.errors import BiasIndexError, InputError
from biasindex.inputs import parsed_json, read_text
from biasindex.project import Project
from biasindex.sift.reply import Json

_LIST = "companies.json"


class IndexSource(Protocol):
    def companies(self) -> list[Json]: ...

    def expect(self, domains: Iterable[str]) -> None:
        """These companies are about to be asked for, which may be quicker all at once."""

    def company(self, domain: str) -> Json | None: ...


def open_source(place: str) -> IndexSource:
    """Raises InputError for a folder that holds no index."""
    if has_web_scheme(place):
        return _Site(place.removesuffix(_LIST).rstrip("/"))
    folder = Path(place.removesuffix(_LIST)).expanduser()
    if (folder / _LIST).is_file():
        return _Site(folder)
    if not Project(folder).site.is_dir():
        raise InputError(
            f"{place} holds no index. Give a project's folder, a built site's folder or an https:// address."
        )
    from biasindex.sift.local_index import LocalIndex

    return LocalIndex(Project(folder))


def project_sites(place: str) -> set[str] | None:
    """The sites in a project's store, which is quicker to read than its index. None for another place."""
    folder = Path(place).expanduser()
    if has_web_scheme(place) or (folder / _LIST).is_file() or not Project(folder).site.is_dir():
        return None
    from biasindex.store.store import Store

    companies = Store(Project(folder).data).current_companies().values()
    return {site for stored in companies for site in stored.company.sites}


class _Site:
    def __init__(self, root: Path | str) -> None:
        self._root = root

    def companies(self) -> list[Json]:
        return self._records(self._read(_LIST), "companies", _LIST)

    def expect(self, domains: Iterable[str]) -> None:
        """Each has a file of its own."""

    def company(self, domain: str) -> Json | None:
        name = f"{domain}.json"
        record: Json = {"other_pages": []} | self._read(name)
        return record | {key: self._records(record, key, name) for key in ("pages", "other_pages")}

    def _read(self, name: str) -> Json:
        content = (
            parsed_json(read_text(self._root / name)) if isinstance(self._root, Path) else self._fetch(name)
        )
        if not isinstance(content, dict):
            raise self._foreign(name)
        return content

    def _fetch(self, name: str) -> Any:
        from biasindex.sift.web import ask

        answer = ask("The index", f"{self._root}/{name}", follow_redirects=True)
        if answer.status != 200:
            raise BiasIndexError(f"The index answered HTTP {answer.status} for {name}. Check its address.")
        return answer.body

    def _records(self, content: Json, key: str, name: str) -> list[Json]:
        records = content.get(key)
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise self._foreign(name)
        return records

    def _foreign(self, name: str) -> BiasIndexError:
        return BiasIndexError(f"The index's {name} is not as biasindex writes it. Check its address.")
