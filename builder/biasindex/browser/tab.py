"""Doing what a visitor does in a loaded page: waiting, scrolling, clicking and looking."""

import asyncio
import base64
import io
import json
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from PIL import Image, ImageChops
from playwright.async_api import CDPSession, Error, Page

from biasindex.browser.traffic import Traffic

# The page's timers are run ahead by this much, so what it would show or hide later happens now.
_SKIPPED_MILLISECONDS = 30_000
# Of 255. Less than this between a letter and its background can't be read: #e8e8e8 on white is 23.
_MIN_CONTRAST = 28
# A sentence is seen when this share of its length shows.
_MIN_SHOWN = 0.6

Box = tuple[int, int, int, int]


@cache
def script(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(f"scripts/{name}.js").read_text("utf-8") for name in names)


class Tab:
    """Our scripts run in a world of their own, where the page can't replace what they call."""

    def __init__(self, page: Page, traffic: Traffic, session: CDPSession, world: int) -> None:
        self._page = page
        self._traffic = traffic
        self._session = session
        self._world = world

    @classmethod
    async def of(cls, page: Page, traffic: Traffic) -> "Tab":
        session = await page.context.new_cdp_session(page)
        frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await session.send("Page.createIsolatedWorld", {"frameId": frame})
        tab = cls(page, traffic, session, world["executionContextId"])
        await tab._run(script("text", "moving", "looking", "controls", "snapshot"))
        return tab

    async def call(self, function: str, *arguments: object) -> Any:
        return await self._run(f"{function}(...{json.dumps(arguments)})")

    async def settle(self, quiet_seconds: float, rounds: int) -> None:
        """Until the page asks for nothing new and its text stays the same. A ticker never does."""
        while not await self.call("isLoaded"):
            await asyncio.sleep(quiet_seconds)
        state = None
        for _ in range(rounds):
            await self._traffic.idle()
            with suppress(Error):  # One of its timers threw.
                await self._page.clock.fast_forward(_SKIPPED_MILLISECONDS)
            await asyncio.sleep(quiet_seconds)
            before, state = state, (await self.call("textLength"), self._traffic.requests)
            if state == before:
                return

    async def look(self) -> bool:
        """Marks the sentences that show, and says whether any is new.

        A sentence shows when erasing it changes the picture, so it doesn't matter how it was hidden.
        """
        await self.call("startLooking")
        while (sentences := await self.call("nextView")) is not None:
            written = await self._screenshot()
            await self.call("eraseView")
            ink = ImageChops.difference(written, await self._screenshot())
            await self.call("markSeen", [_shows(boxes, ink) for boxes in sentences])
        return bool(await self.call("endLooking"))

    async def _screenshot(self) -> Image.Image:
        shot = await self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("L")

    async def _run(self, code: str) -> Any:
        options = {"expression": code, "contextId": self._world, "returnByValue": True, "awaitPromise": True}
        reply = await self._session.send("Runtime.evaluate", options)
        if "exceptionDetails" in reply:
            raise Error(str(reply["result"].get("description") or reply["result"].get("value")))
        return reply["result"].get("value")


def _shows(boxes: list[Box], ink: Image.Image) -> bool:
    inked = sum(any(ink.crop(box).histogram()[_MIN_CONTRAST:]) for box in boxes)
    return inked >= _MIN_SHOWN * len(boxes)
