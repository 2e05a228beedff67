"""What every caller of another's server needs: a key, and a reply read within limits."""

import os
import re
import time
from collections.abc import Iterable
from typing import Any

from biasindex.errors import InputError

_MAX_REPLY_BYTES = 32 * 2**20


class UnusableReply(Exception):
    """The server answered, but nothing may rest on it."""


def read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"{variable} holds a space or another character that no key has. Paste it again.")
    return key


def read_body(chunks: Iterable[bytes], seconds: float) -> bytes:
    """A client's timeout starts again with each chunk, so a dripping or endless body needs its own limits."""
    deadline = time.monotonic() + seconds
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > _MAX_REPLY_BYTES:
            raise UnusableReply(f"it is longer than {_MAX_REPLY_BYTES // 2**20} MB")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


def error_details(reply: object) -> dict[str, Any]:
    """Servers put the details under `error`, or at the top, or give a bare message, at times in a list."""
    reply = reply[0] if isinstance(reply, list) and reply else reply
    error = reply.get("error", reply) if isinstance(reply, dict) else {}
    return error if isinstance(error, dict) else {"message": error}
