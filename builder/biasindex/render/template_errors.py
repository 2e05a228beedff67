"""A mistake in a publisher's template or content, as a message with its file and line."""

import traceback
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import jinja2

from biasindex.bundled import BUNDLED
from biasindex.errors import BiasIndexError, PageMistake

_ENDLESS = "it is nested too deep, or includes itself"


def mistake_at(file: Path | str | None, line: int | None, cause: str) -> PageMistake:
    place = f"{file}, line {line}" if line else file
    return PageMistake(f"{place}: {cause.rstrip('.')}. Mend it and build again.")


class TemplateFolders(jinja2.FileSystemLoader):
    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        paths = (Path(folder, name) for folder in self.searchpath)
        with compiling(next((path for path in paths if path.is_file()), Path(name))):
            # Jinja copies the globals for every page, which is slow from the ChainMap that it gives us.
            return super().load(environment, name, dict(globals or {}))


@contextmanager
def compiling(file: Path) -> Iterator[None]:
    """Jinja names no place for these."""
    try:
        yield
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise mistake_at(file, line, "this is not UTF-8 text") from None
    except (SyntaxError, RecursionError) as error:
        raise mistake_at(file, None, getattr(error, "msg", _ENDLESS)) from None


@contextmanager
def naming_template_errors(project_root: Path) -> Iterator[None]:
    try:
        yield
    except BiasIndexError:
        raise
    except jinja2.TemplateSyntaxError as error:
        raise mistake_at(error.filename, error.lineno, str(error.message)) from None
    except Exception as error:
        overrides = project_root / "templates"
        places = [_place(*step) for step in traceback.walk_tb(error.__traceback__)][::-1]
        for file, line in places:
            if file.is_relative_to(overrides.resolve()) or file.is_relative_to(
                (project_root / "site").resolve()
            ):
                raise mistake_at(file, line, _cause(error)) from None
        for file, line in places:
            if file.is_relative_to((BUNDLED / "templates").resolve()) and overrides.is_dir():
                raise PageMistake(
                    f"{file}, line {line}: {_cause(error)}. "
                    f"Compare your templates in {overrides} with the bundled ones, which rely on them."
                ) from None
        if isinstance(error, jinja2.TemplateError):
            raise PageMistake(f"{overrides}: {_cause(error)}. Compare yours with the bundled ones.") from None
        raise


def _place(frame: FrameType, line: int) -> tuple[Path, int]:
    """Jinja maps lines back to the template only when it renders a whole one, and not for a lone macro."""
    template = frame.f_globals.get("__jinja_template__")
    file = Path(frame.f_code.co_filename)
    # A file that is a link still counts as being in its folder.
    return file.parent.resolve() / file.name, template.get_corresponding_lineno(line) if template else line


def _cause(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template called {' or '.join(repr(str(name)) for name in error.templates)}"
    if isinstance(error, RecursionError):
        return _ENDLESS
    if "StrictUndefined" in str(error):
        return "a name or field here is undefined. Check its spelling"
    if "NoneType" in str(error):
        return f"a value here is null ({error}). Test for it with {{% if %}}"
    return str(error).rstrip(".") or type(error).__name__
