"""What the publisher writes and supplies: Markdown pages and static files."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from biasindex.bundled import BUNDLED
from biasindex.errors import InputError
from biasindex.inputs import read_text
from biasindex.render.output import Draft
from biasindex.render.templating import Templates

_GENERATED = (
    "companies",
    "categories",
    "changes",
    "ranks-itself-first",
    "data",
    "assets",
    "search",
    "for-vendors",
    "not-listed",
)


def write_content(templates: Templates, draft: Draft, **context: object) -> None:
    """`content/about.md` becomes `/about/`. Each file is a Jinja template first, for the thresholds."""
    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    folders = (templates.site.project_root / "site" / "content", BUNDLED / "site" / "content")
    for name, source in _overlaid(folders).items():
        # Editors and macOS leave hidden files beside a page.
        if not re.fullmatch(r"[^./][^/]*\.md", name):
            continue
        slug = _slug(name.removesuffix(".md"))
        if not slug or slug in _GENERATED:
            raise InputError(f"{source}: the site needs the address /{slug} for itself. Rename the file.")
        jinja = templates.jinja
        code = jinja.compile(read_text(source, max_megabytes=5), name, str(source))
        tokens = markdown.parse(jinja.template_class.from_code(jinja, code, jinja.globals).render())
        headings = [
            (token, tokens[at + 1].content) for at, token in enumerate(tokens) if token.type == "heading_open"
        ]
        for token, text in headings:
            token.attrSet("id", _slug(text) or "section")
        _make_root_links_relative(tokens)
        body = Markup(markdown.renderer.render(tokens, markdown.options, {}))
        layout = f"{slug}.html" if slug in ("methodology", "about") else "content.html"
        templates.page(
            draft, f"{slug}/", layout, heading=headings[0][1] if headings else slug, body=body, **context
        )


def write_static(templates: Templates, draft: Draft) -> None:
    """Comes last, so that a publisher's file can't silently replace a generated one."""
    assets = _overlaid(tuple(folder / "assets" for folder in templates.folders))
    files = {f"assets/{name}": source for name, source in assets.items()}
    files |= _overlaid((templates.site.project_root / "site" / "static", BUNDLED / "site" / "static"))
    generated = set(draft.names)
    for name, source in files.items():
        if name in generated:
            raise InputError(
                f"{source}: the build writes {name} itself. Rename it, or override its template."
            )
        with draft.writing(name) as path:
            shutil.copyfile(source, path)


def _make_root_links_relative(tokens: list[Token]) -> None:
    """A writer's `/logo.png` means the site's own root, also under a sub-path."""
    for token in (child for block in tokens for child in block.children or ()):
        for name, address in list(token.attrs.items()):
            if name in ("href", "src") and re.match("/(?!/)", str(address)):
                token.attrSet(name, f"..{address}")


def _overlaid(folders: tuple[Path, ...]) -> dict[str, Path]:
    """Files by relative name. An earlier folder's file hides a later one's."""
    return {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(folders)
        for path in _files_in(folder)
    }


def _files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Linked folders are followed, which `glob` does not do."""
    if any(passed.is_relative_to(folder.resolve()) for passed in above):
        raise InputError(f"{folder} links to a folder that holds it. Remove the link.")
    for path in sorted(folder.glob("*")):
        if path.is_dir():
            yield from _files_in(path, (*above, folder.resolve()))
        elif path.is_file():
            yield path


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")
