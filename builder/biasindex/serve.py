"""`biasindex serve`: the site on loopback, rebuilt when its sources change."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import HTTPServer, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from biasindex.build import build_site
from biasindex.errors import BiasIndexError, InputError
from biasindex.project import Project

_SECONDS_BETWEEN_LOOKS = 0.5


class _Handler(SimpleHTTPRequestHandler):
    """Serves as a static host would: the site's own 404 page, and no folder listings."""

    def __init__(self, *args: Any, sub_path: str, **options: Any) -> None:
        self._sub_path = sub_path
        super().__init__(*args, **options)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self._sub_path))

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, "404.html")
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def site_server(folder: Path, port: int, sub_path: str = "/") -> HTTPServer:
    try:
        return ThreadingHTTPServer(
            ("127.0.0.1", port), partial(_Handler, directory=str(folder), sub_path=sub_path)
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} can't be used ({error}). Choose another with --port.") from None


def serve(
    project: Project, port: int = 8000, *, held: bool = False, report: Callable[[str], None] = print
) -> None:
    """Runs until interrupted. A rebuild that fails is reported, and the last site stays up."""
    sources = _sources(project)
    built = build_site(project, held=held)
    sub_path = urlsplit(built.base_url).path or "/"
    with site_server(built.folder, port, sub_path) as server, suppress(KeyboardInterrupt):
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}{sub_path}"
        report("\n".join([*built.warnings, f"Serving {built.folder} at {address} (Ctrl+C stops it)"]))
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            if sources != (sources := _sources(project)):
                try:
                    report("\n".join([*build_site(project, held=held).warnings, "Rebuilt."]))
                except BiasIndexError as error:
                    report(f"error: {error}")


def _sources(project: Project) -> dict[Path, int]:
    changed_at = {}
    for folder in (project.site, project.root / "templates", project.data / "runs", project.data / "held"):
        for path in folder.rglob("*"):
            # Editors make and remove files of their own while they save.
            with suppress(FileNotFoundError):
                changed_at[path] = path.stat().st_mtime_ns
    return changed_at
