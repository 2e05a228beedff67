"""The desk as a web app on loopback."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from biasindex.bundled import BUNDLED
from biasindex.dates import utc_today
from biasindex.errors import BiasIndexError
from biasindex.inputs import parsed_json
from biasindex.judge.choose import open_judge
from biasindex.judge.interface import Judge
from biasindex.loopback import serving
from biasindex.project import Project
from biasindex.project.settings import load_settings
from biasindex.review.actions import Actions
from biasindex.review.edition import LiveEdition, SecondOpinions, edition_of
from biasindex.review.screens import Screens, address_of
from biasindex.review.second_judge import second_opinions

_Endpoint = Callable[[Request], Awaitable[Response]]
# Page text is escaped. This is for the day that some of it is not.
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'"
}


@contextmanager
def open_desk(
    project: Project,
    port: int = 0,
    *,
    company: str | None = None,
    second_judge: Judge | str | None = None,
    report: Callable[[str], None] = print,
) -> Iterator[str]:
    """Serves the desk in the background, and gives its address. With `company`, it opens on that one."""
    second: SecondOpinions = {}
    if second_judge is not None:
        with edition_of(project) as edition:
            only = edition.company(company)["domain"] if company else None
            pages = [page for page in edition.index.rows("judged_texts") if only in (None, page["domain"])]
        if isinstance(second_judge, str):
            second_judge = open_judge(load_settings(project).judge, second_judge)
        second = second_opinions(project, second_judge, pages, utc_today(), report)
    with closing(LiveEdition(project, second)) as live:
        with live.current() as edition:
            domain = edition.company(company)["domain"] if company else None
        with serving(_app(project, live), port) as origin:
            yield origin + address_of("/", company=domain)


def _app(project: Project, live: LiveEdition) -> Starlette:
    screens = Screens(project, live)
    actions = Actions(project, live, screens)

    def shown(screen: Callable[[dict[str, str]], str]) -> _Endpoint:
        async def endpoint(request: Request) -> Response:
            try:
                return HTMLResponse(await run_in_threadpool(screen, dict(request.query_params)), 200, _POLICY)
            except BiasIndexError as error:
                return HTMLResponse(screens.failure(str(error)), 400, _POLICY)

        return endpoint

    def done(action: Callable[[Any], dict[str, Any]]) -> _Endpoint:
        async def endpoint(request: Request) -> Response:
            try:
                return JSONResponse(await run_in_threadpool(action, parsed_json(await request.body())))
            except (BiasIndexError, OSError) as error:
                return JSONResponse({"error": str(error)}, 400)

        return endpoint

    pages = ("blind", "company", "letter", "names", "accept")
    posts = ("decide", "undo", "fetch", "respond", "withdraw", "name", "publish")
    return Starlette(
        routes=[
            Route("/", shown(screens.queue)),
            *(Route(f"/{name}", shown(getattr(screens, name))) for name in pages),
            *(Route(f"/{name}", done(getattr(actions, name)), methods=["POST"]) for name in posts),
            Route("/base.css", lambda _: FileResponse(BUNDLED / "templates" / "assets" / "base.css")),
            Mount("/assets", StaticFiles(directory=Path(__file__).with_name("assets"))),
        ]
    )
