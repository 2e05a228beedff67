"""A built site as a static host would serve it, with pages that reload after each build."""

from html import escape
from pathlib import Path
from urllib.parse import unquote
from uuid import uuid4

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

_OURS = "/__preview"
_BLANK_PAGE = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>No site yet</title><body>'


class Preview:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sub_path = "/"
        self.failure = ""
        self._has_site = False
        self._build = uuid4().hex
        self._files = StaticFiles(directory=folder, html=True, check_dir=False)
        self.app = Starlette(
            routes=[
                Route(f"{_OURS}/state", self._state),
                Mount(_OURS, StaticFiles(directory=Path(__file__).with_name("assets"))),
                Route("/{path:path}", self._file),
            ]
        )

    def show_site(self, sub_path: str) -> None:
        self._has_site, self.sub_path, self.failure, self._build = True, sub_path, "", uuid4().hex

    def show_failure(self, cause: str) -> None:
        self.failure, self._build = cause, uuid4().hex

    def _state(self, _: Request) -> Response:
        return JSONResponse({"build": self._build, "root": self.sub_path})

    async def _file(self, request: Request) -> Response:
        # Taken first, so that a page read while a build ends is reloaded.
        additions = self._additions()
        path, root = request.scope["path"], unquote(self.sub_path)
        if not self._has_site:
            return HTMLResponse(_BLANK_PAGE + additions, 503)
        if path in ("/", root.rstrip("/")) and path != root:
            return RedirectResponse(self.sub_path)
        # Without the request's headers, no copy in the browser can pass for current.
        scope = {**request.scope, "headers": [(b"host", request.headers["host"].encode())]}
        is_inside = path.startswith(root)
        found = await self._files.get_response(path.removeprefix(root) if is_inside else "404.html", scope)
        if isinstance(found, FileResponse) and found.media_type == "text/html":
            page = Path(found.path).read_bytes()
            return HTMLResponse(page + additions, found.status_code if is_inside else 404)
        return found

    def _additions(self) -> bytes:
        """The site's content security policy allows no inline script or style."""
        html = (
            f'<script src="{_OURS}/reload.js" data-build="{self._build}" '
            f'data-root="{escape(self.sub_path)}"></script>'
        )
        if self.failure:
            behind = " This page is from the last good build." if self._has_site else ""
            html += (
                f'<link rel="stylesheet" href="{_OURS}/failure.css"><div id="build-failure" role="alert">'
                f"<b>The build failed.{behind}</b><pre>{escape(self.failure)}</pre></div>"
            )
        return html.encode(errors="replace")
