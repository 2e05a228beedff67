"""The demo's data files: vendors, their pages, the layouts around them and the project's settings."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

FILES = Path(__file__).with_name("market")

_TEMPLATES = Environment(
    loader=FileSystemLoader(FILES), autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True
)


def fill(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
