"""What the publisher writes and supplies: Markdown pages and static files."""

import os
import re
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from biasindex.bundled import BUNDLED
from biasindex.errors import InputError, PageMistake
from biasindex.inputs import TRUTH, read_text
from biasindex.render.front_matter import split_front_matter
from biasindex.render.output import Draft
from biasindex.render.prose import hiding_ids, render_prose
from biasindex.render.publisher_files import clash, content_pages, overlaid
from biasindex.render.template_errors import compiling
from biasindex.render.templating import Templates, root_from


def write_content(templates: Templates, draft: Draft, **context: object) -> None:
    """`content/about.md` becomes `/about/`. Each file is a Jinja template first, for the thresholds."""
    pages, jinja = content_pages(templates.site.project_root), templates.jinja
    links = _Links(templates.site.project_root / "site" / "content", pages)
    for address, source in pages.items():
        fields, text = split_front_matter(_text_of(source), source)
        if TRUTH.get(str(fields.get("draft")).lower()):
            continue
        with compiling(source):
            code = jinja.compile(hiding_ids(text), source.name, str(source))
        text = jinja.template_class.from_code(jinja, code, jinja.globals).render(page=fields)
        prose = render_prose(text, str(fields.get("title", "")), partial(links.published, source, address))
        slug = address.rstrip("/")
        layout = f"{slug}.html" if slug in ("methodology", "about") else "content.html"
        templates.page(
            draft, address, layout, heading=prose.heading or slug, body=prose.body, page=fields, **context
        )
    _copy(links.attached, templates, draft)


def write_static(templates: Templates, draft: Draft) -> None:
    """Comes last, so that a publisher's file can't silently replace a generated one."""
    root = templates.site.project_root
    assets = overlaid(tuple(folder / "assets" for folder in templates.folders))
    files = {f"assets/{name}": source for name, source in assets.items()}
    static = overlaid((root / "site" / "static", BUNDLED / "site" / "static"))
    for name in sorted(files.keys() & static.keys()):
        if (root / "templates" / name).is_file():
            raise clash(files[name], static[name], name)
    _copy(files | static, templates, draft)


def _text_of(source: Path) -> str:
    try:
        return re.sub(r"\r\n?", "\n", read_text(source, max_megabytes=5))
    except InputError as error:
        raise PageMistake(str(error)) from None


def _copy(files: dict[str, Path], templates: Templates, draft: Draft) -> None:
    written, root = set(draft.names), templates.site.project_root
    for name, source in files.items():
        if name in written or f"{name}/index.html" in written:
            address = name.removesuffix("index.html").rstrip("/") + "/"
            other = content_pages(root).get(address, root / "site" / "content" / name)
            if other != source and other.is_file():
                raise clash(other, source, name.removesuffix("index.html"))
            raise PageMistake(
                f"{source}: the build writes {name} itself. Rename it, or override its template."
            )
        with draft.writing(name) as path:
            shutil.copyfile(source, path)


class _Links:
    """Of the other files in content/, only those that a page links to are published."""

    def __init__(self, folder: Path, pages: dict[str, Path]) -> None:
        self.attached: dict[str, Path] = {}
        self._folder = folder
        self._addresses = {os.path.normpath(source): address for address, source in pages.items()}

    def published(self, source: Path, address: str, link: str) -> str:
        """A writer's `/logo.png` means the site's own root, and `other.md` the file beside this one."""
        if re.match("/(?!/)", link):
            return root_from(address) + link[1:]
        path = re.split("[?#]", link)[0]
        target = os.path.normpath(source.parent / unquote(path))
        name = Path(os.path.relpath(target, self._folder)).as_posix()
        if target in self._addresses:
            name = self._addresses[target]
        elif "/." not in f"/{name}" and os.path.isfile(target):  # noqa: PTH113
            self.attached[name] = Path(target)
        else:
            return link
        return root_from(address) + quote(name) + link[len(path) :]
