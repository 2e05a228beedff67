"""Downloading a release, within limits of size and speed."""

import asyncio
from contextlib import aclosing
from pathlib import Path

import httpx

from biasindex.crawl.body import plain_chunks
from biasindex.crawl.client import MAX_REDIRECTS, user_agent
from biasindex.crawl.failure import FetchError
from biasindex.errors import InputError

# A download is given up unless each this many bytes arrive within this many seconds.
STRIDE_BYTES, STRIDE_SECONDS = 2**18, 30.0


def download(url: str, path: Path, max_bytes: int) -> None:
    """Unzips what is gzipped."""
    try:
        asyncio.run(_download(url, path, max_bytes))
    except TimeoutError:
        cause = f"too slow (under {STRIDE_BYTES // 1024} kB in {STRIDE_SECONDS:g} s)"
    except FetchError as failure:
        cause = failure.detail
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
    else:
        return
    raise InputError(f"{url}: {cause}. Check the address, or download the file and import it by its path.")


async def _download(url: str, path: Path, max_bytes: int) -> None:
    headers = {"User-Agent": user_agent(""), "Accept-Encoding": "gzip"}
    async with (
        httpx.AsyncClient(headers=headers, timeout=None) as client,
        asyncio.timeout(STRIDE_SECONDS) as limit,
        aclosing(await _final_reply(client, url)) as reply,
    ):
        with path.open("wb") as file:
            due = STRIDE_BYTES
            async for chunk in plain_chunks(reply.aiter_raw(), max_bytes):
                file.write(chunk)
                if reply.num_bytes_downloaded >= due:
                    due = reply.num_bytes_downloaded + STRIDE_BYTES
                    limit.reschedule(asyncio.get_running_loop().time() + STRIDE_SECONDS)


async def _final_reply(client: httpx.AsyncClient, url: str) -> httpx.Response:
    """Left to follow redirects, httpx would read the body of each, however long."""
    request = client.build_request("GET", url)
    for _ in range(MAX_REDIRECTS):
        reply = await client.send(request, stream=True)
        if reply.status_code == 200:
            return reply
        await reply.aclose()
        if reply.next_request is None:
            raise FetchError("fetch_failed", f"the server answered {reply.status_code}")
        request = reply.next_request
    raise FetchError("fetch_failed", "endless redirects")
