import asyncio

import pytest

from biasindex.browser.chromium import CHOICE_VARIABLE, Chromium
from biasindex.browser.parts import PartCache, WebParts
from biasindex.browser.rendering import Renderer
from biasindex.crawl.client import Client
from biasindex.crawl.settings import CrawlSettings
from biasindex.read.document import Document


@pytest.fixture(scope="module")
def render():
    """Renders a loopback site's pages in one Chromium. Only that site and `listed` ones may be private."""
    chromium = Chromium()

    async def rendered(site, paths, listed=(), seconds=120, **settings):
        client = Client(CrawlSettings(**{"delay_seconds": 0} | settings), listed=[site.origin, *listed])
        renderer = Renderer(
            chromium, WebParts(client, PartCache(), [site.origin]), client.user_agent, seconds
        )
        try:
            pages = [await client.page(site.origin + path) for path in paths]
            return [
                await renderer.render(page.url, page.body, Document("", [], skip_reason="empty_shell"))
                for page in pages
            ][-1]
        finally:
            await client.close()

    with asyncio.Runner() as runner, pytest.MonkeyPatch.context() as patch:
        patch.delenv(CHOICE_VARIABLE, raising=False)
        yield lambda site, *paths, **options: runner.run(rendered(site, paths or ["/"], **options))
        runner.run(chromium.close())
