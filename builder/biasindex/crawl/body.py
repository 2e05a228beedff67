"""A reply's bytes, unzipped by what they are rather than what they claim, and never past a limit."""

import zlib
from collections.abc import AsyncIterator

from biasindex.crawl.failure import FetchError

Chunks = AsyncIterator[bytes]
_ZIPPED = (b"\x1f\x8b", b"\x78\x01", b"\x78\x9c", b"\x78\xda")
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_CHUNK_BYTES = 2**16
# A .gz file may be zipped again on its way.
_LAYERS = 2
# Streams may be joined end to end, but a file made of empty ones is an attack.
_MAX_JOINED_STREAMS = 10_000


def plain_chunks(raw: Chunks, limit: int) -> Chunks:
    chunks = _limited(raw, limit)
    for _ in range(_LAYERS):
        chunks = _limited(_unzipped(chunks), limit)
    return chunks


async def _limited(chunks: Chunks, limit: int) -> Chunks:
    """All that fits is passed on before the refusal, for readers that can use a part."""
    left = limit
    async for chunk in chunks:
        yield chunk[:left]
        left -= len(chunk)
        if left < 0:
            raise FetchError("too_large", f"over {limit / 2**20:g} MB")


async def _unzipped(chunks: Chunks) -> Chunks:
    data = await _topped_up(b"", chunks)
    if not data.startswith(_ZIPPED):
        yield data
        async for chunk in chunks:
            yield chunk
        return
    for _ in range(_MAX_JOINED_STREAMS):
        stream = zlib.decompressobj(_GZIP_OR_ZLIB)
        while not stream.eof:
            try:
                plain = stream.decompress(data, _CHUNK_BYTES)
            except zlib.error:
                raise FetchError("fetch_failed", "damaged gzip") from None
            yield plain
            data = stream.unconsumed_tail
            if not (plain or data or stream.eof or (data := await _topped_up(b"", chunks))):
                raise FetchError("fetch_failed", "cut-off gzip")
        data = await _topped_up(stream.unused_data, chunks)
        if not data.startswith(_ZIPPED):
            return
    raise FetchError("too_large", "too many gzip streams")


async def _topped_up(data: bytes, chunks: Chunks) -> bytes:
    """Enough bytes to tell gzip by, unless the body ends first."""
    while len(data) < 2 and (more := await anext(chunks, None)) is not None:
        data += more
    return data
