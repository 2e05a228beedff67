"""Finding Chrome or Chromium, and starting it cut off from the network."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING

from biasindex.crawl.failure import FetchError
from biasindex.errors import BiasIndexError

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext

CHOICE_VARIABLE = "BIASINDEX_BROWSER"
_SANDBOX_VARIABLE = "BIASINDEX_BROWSER_SANDBOX"
# Tall, so that a long page takes few screenshots.
WINDOW_WIDTH, WINDOW_HEIGHT = 1280, 1600
_PAGES_AT_ONCE = 3
# A browser that takes longer than this to open or close a window has hung.
_WINDOW_SECONDS = 60
_USUAL_PLACES = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)
# Playwright can't intercept everything. The rest meets a proxy that doesn't exist, and no name or
# address resolves.
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
# The first line spares each window two more processes, and half of its CPU time. The switch replaces
# Playwright's own, so the rest are those that it turns off.
_UNUSED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning"""
FEWER_FEATURES = f"--disable-features={','.join(_UNUSED_FEATURES.split())}"
_FRUGAL = (FEWER_FEATURES, "--disable-gpu", "--js-flags=--max-old-space-size=1024")
_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")


class NoBrowser(BiasIndexError):
    """No page can be rendered. The message says why, and what to do."""


def find_browser(downloaded: str) -> str | None:
    """`downloaded` is where `playwright install` would have put its own."""
    chosen = os.environ.get(CHOICE_VARIABLE, "").strip()
    places = [chosen] if chosen else [*map(os.path.expandvars, _USUAL_PLACES), downloaded]
    return next(filter(None, map(shutil.which, places)), None)


class Chromium:
    """Starts when a page first needs it, and again after a crash or a hang. Use it within one event loop."""

    def __init__(self) -> None:
        self._running = AsyncExitStack()
        self._browser: Browser | None = None
        self._missing: NoBrowser | None = None
        self._starting = asyncio.Lock()
        self._places = asyncio.Semaphore(_PAGES_AT_ONCE)

    @asynccontextmanager
    async def window(self, user_agent: str) -> AsyncIterator["BrowserContext"]:
        """One that shares no cookies or storage with any other. Raises NoBrowser or FetchError."""
        async with self._places:
            browser = await self.started()
            async with self._replaced_on_failure(browser):
                context = await browser.new_context(
                    user_agent=user_agent,
                    locale="en-US",
                    viewport={"width": WINDOW_WIDTH, "height": WINDOW_HEIGHT},
                    service_workers="block",
                    accept_downloads=False,
                    bypass_csp=True,
                )
            try:
                yield context
            finally:
                with suppress(FetchError):
                    async with self._replaced_on_failure(browser):
                        await context.close()

    @asynccontextmanager
    async def _replaced_on_failure(self, browser: "Browser") -> AsyncIterator[None]:
        """Playwright waits for ever on a browser that hangs, except when closing it, which ends in a kill."""
        try:
            async with asyncio.timeout(_WINDOW_SECONDS):
                yield
        except Exception:
            if self._browser is browser:
                self._browser = None
            raise FetchError("not_drawn", "the browser crashed or hung") from None

    async def close(self) -> None:
        with suppress(Exception):  # Ctrl-C reaches the browser too.
            await self._running.aclose()

    async def started(self) -> "Browser":
        async with self._starting:
            if self._missing:
                raise NoBrowser(str(self._missing))
            if self._browser is None or not self._browser.is_connected():
                await self.close()
                try:
                    self._browser = await self._launch()
                except NoBrowser as error:
                    self._missing = error
                    raise
            return self._browser

    async def _launch(self) -> "Browser":
        chosen = os.environ.get(CHOICE_VARIABLE, "").strip()
        if chosen.lower() == "off":
            raise NoBrowser(f"{CHOICE_VARIABLE} is off. Unset it to use a browser.")
        try:
            from playwright.async_api import Error, async_playwright
        except ImportError:
            raise NoBrowser("Playwright is not installed. Install the extra biasindex[browser].") from None
        try:
            playwright = await self._running.enter_async_context(async_playwright())
        except Exception as error:  # Its driver's death has no narrower class.
            raise NoBrowser(f"Playwright did not start ({first_line(error)}). Install it again.") from None
        program = find_browser(playwright.chromium.executable_path)
        if program is None:
            raise NoBrowser(
                f"{CHOICE_VARIABLE} names {chosen!r}, which is no program. Give Chrome's or Chromium's path."
                if chosen
                else "No Chrome or Chromium was found. Install one, or run `playwright install chromium`."
            )
        try:
            browser = await playwright.chromium.launch(
                executable_path=program,
                args=_NO_NETWORK + _FRUGAL,
                chromium_sandbox=_wants_sandbox(),
                env={name: value for name, value in os.environ.items() if not name.endswith(_SECRET_ENDINGS)},
            )
        except Error as error:
            raise NoBrowser(
                f"{program} could not start its sandbox. Inside a container, set {_SANDBOX_VARIABLE}=off."
                if "sandboxing failed" in error.message
                else f"{program} did not start ({first_line(error)}). Set {CHOICE_VARIABLE} to one that does."
            ) from None
        self._running.push_async_callback(browser.close)
        return browser


def _wants_sandbox() -> bool:
    """Chromium refuses to start it as root."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get(_SANDBOX_VARIABLE, "").strip().lower() != "off"


def first_line(error: Exception) -> str:
    """Playwright's messages go on with a log."""
    return str(error).partition("\n")[0][:200]
