"""The observation log: a line of JSON for each result list, always at full detail."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from biasindex.domains import registrable_domain, url_host
from biasindex.sift.reply import AnnotatedResult, Json, Reply


def record(reply: Reply, path: Path) -> None:
    """One appending write, so lines from several processes stay whole. Only its owner may read the file."""
    observation = {"time": datetime.now(UTC).isoformat(timespec="seconds")} | reply.as_json()
    line = json.dumps(observation | {"results": [_with_domain(result) for result in reply.fetched]})
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as log:
        log.write(f"{line}\n".encode())


def _with_domain(annotated: AnnotatedResult) -> Json:
    domain = None
    with suppress(ValueError):
        domain = registrable_domain(url_host(annotated.result.url))
    return annotated.as_json() | {"domain": domain}
