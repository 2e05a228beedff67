"""`biasindex serve`: the site on loopback, rebuilt when its sources change."""

from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlsplit

from biasindex.build import build_site
from biasindex.errors import BiasIndexError, PageMistake
from biasindex.loopback import serving
from biasindex.project import Project
from biasindex.serve.preview import Preview
from biasindex.serve.watching import changes_to


def serve(
    project: Project, port: int = 8000, *, held: bool = False, report: Callable[[str], None] = print
) -> None:
    """Runs until interrupted. `_site` is left alone, since it may be built for publishing."""
    preview = Preview(project.cache / ("preview-held" if held else "preview"))

    def rebuild(survived: type[Exception]) -> list[str]:
        try:
            built = build_site(project, preview.folder, held=held)
        except survived as error:
            cause = str(error) if isinstance(error, BiasIndexError | OSError) else repr(error)
            preview.show_failure(cause)
            return [f"error: {cause}"]
        preview.show_site(urlsplit(built.base_url).path or "/")
        return [f"warning: {warning}" for warning in built.warnings]

    with (
        suppress(KeyboardInterrupt),
        serving(preview.app, port) as origin,
        closing(changes_to(project)) as changes,
    ):
        next(changes)
        # With no settings or data to start from, there is nothing to wait for.
        problems = rebuild(PageMistake)
        report("\n".join([*problems, f"Serving at {origin}{preview.sub_path} (Ctrl+C stops it)"]))
        for _ in changes:
            last_path = preview.sub_path
            lines = rebuild(Exception)
            if not preview.failure:
                moved = preview.sub_path != last_path
                lines.append(f"Rebuilt, now at {origin}{preview.sub_path}" if moved else "Rebuilt.")
            report("\n".join(lines))
