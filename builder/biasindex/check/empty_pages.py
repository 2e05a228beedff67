"""Drawing a page that is empty without JavaScript. Each gets a browser of its own, so none is left open."""

from pathlib import Path

from biasindex.browser.chromium import Chromium, NoBrowser
from biasindex.browser.parts import SAVED_PAGE, PartCache, Parts, SavedParts, WebParts
from biasindex.browser.rendering import Renderer
from biasindex.crawl.client import Client, user_agent
from biasindex.crawl.connection import origin_of
from biasindex.crawl.failure import FetchError
from biasindex.crawl.page_fetcher import FetchedPage, PageFetcher, run_in_own_loop
from biasindex.project.settings import Settings
from biasindex.read.document import Document
from biasindex.read.encoding import as_utf8

# The document, which is still the shell if drawing failed, and what went wrong.
Drawn = tuple[Document, str]


class EmptyPageRenderer:
    def __init__(self, settings: Settings, fetcher: PageFetcher) -> None:
        self._settings = settings
        self._fetcher = fetcher
        self._shelf = PartCache()

    def draw_saved(self, shell: Document, markup: bytes, file: Path | None) -> Drawn:
        return run_in_own_loop(self._draw(shell, SAVED_PAGE, markup, SavedParts(file and file.parent)))

    def draw_fetched(self, shell: Document, asked: str, page: FetchedPage) -> Drawn:
        async def draw(client: Client) -> Drawn:
            parts = WebParts(client, self._shelf, [origin_of(asked)])
            return await self._draw(shell, page.url, as_utf8(page.body, page.charset), parts)

        return self._fetcher.run(asked, draw)

    async def _draw(self, shell: Document, url: str, markup: bytes, parts: Parts) -> Drawn:
        chromium = Chromium()
        agent = user_agent(self._settings.base_url)
        renderer = Renderer(chromium, parts, agent, self._settings.crawl.browser_seconds)
        try:
            rendering = await renderer.render(url, markup, shell)
        except NoBrowser as error:
            return shell, f"No browser could draw it: {error}"
        except FetchError as failure:
            return shell, f"It could not be drawn: {failure.detail or failure}."
        finally:
            await chromium.close()
        missed = rendering.lacks.content
        return rendering.document, missed and f"The browser drew it without {missed}."
