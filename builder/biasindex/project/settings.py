"""site/site.toml."""

import tomllib
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, BeforeValidator

from biasindex.crawl.settings import CrawlSettings
from biasindex.domains import url_host
from biasindex.errors import InputError
from biasindex.inputs import InputModel, as_key, read_settings_text, validate
from biasindex.judge.settings import JudgeSettings
from biasindex.project import Project

# tomllib needs quadratic memory for a key such as a.b.c.
_MAX_DOTS_A_LINE = 100


def clean_base_url(typed: str) -> str:
    if not typed:
        return ""
    url_host(typed)
    parts = urlsplit(typed)
    if parts.query or parts.fragment:
        raise ValueError(f"{typed!r} has a query or fragment. Give only the site's own address.")
    return f"{parts.scheme}://{parts.netloc}{quote(parts.path.rstrip('/'), safe='/%')}/"


def _clean_contact(typed: str) -> str:
    address = typed.removeprefix("mailto:")
    if "@" in address and not set(address) & set(':/?&<>" \n'):
        return f"mailto:{address}"
    try:
        return typed and url_host(typed) and typed
    except ValueError:
        raise ValueError(f"{typed!r} is neither an e-mail address nor an https:// address.") from None


def _name_alone(given: Any) -> Any:
    return {"name": given} if isinstance(given, str) else given


class Settings(InputModel):
    title: str = "Comparison Audit"
    publisher: str = ""
    disclosure: str = ""
    # Shown at the top of every page.
    notice: str = ""
    contact: Annotated[str, AfterValidator(_clean_contact)] = ""
    base_url: Annotated[str, AfterValidator(clean_base_url)] = ""
    judge: Annotated[JudgeSettings, BeforeValidator(_name_alone)] = JudgeSettings()
    crawl: CrawlSettings = CrawlSettings()


def load_settings(project: Project) -> Settings:
    """Defaults stand where there is no site.toml, so `check` and `sift` work in any folder."""
    path = project.site / "site.toml"
    if not path.exists():
        return Settings()
    text = read_settings_text(path, max_megabytes=1)
    if any(line.count(".") > _MAX_DOTS_A_LINE for line in text.split("\n")):
        raise InputError(f"{path}: a line is past the limit of {_MAX_DOTS_A_LINE} full stops. Shorten it.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f'{path}: {error}. Write each setting as key = "value".') from None
    _refuse_misplaced(table, path)
    settings = validate(Settings, table, str(path))
    return settings.model_copy(update={"judge": settings.judge.in_project(project.root)})


def _refuse_misplaced(top: dict[str, Any], path: Path) -> None:
    """A line added at the end of the file falls into the last table."""
    fields = {
        "": Settings.model_fields,
        "judge": JudgeSettings.model_fields,
        "crawl": CrawlSettings.model_fields,
    }
    homes = {key: table for table, keys in fields.items() for key in keys if key != "name"}
    tables = {"": top} | {as_key(name): keys for name, keys in top.items() if isinstance(keys, dict)}
    for table in tables.keys() & fields.keys():
        for key in map(as_key, tables[table]):
            if key in homes and key not in fields[table]:
                place = f"under [{homes[key]}]" if homes[key] else "above the first [table] heading"
                raise InputError(f"{path}: {key} is in the wrong place. Move it {place}.")
