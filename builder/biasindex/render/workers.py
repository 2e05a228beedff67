"""Writing pages on every core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import TypeVar

from biasindex.errors import BiasIndexError
from biasindex.render.output import Draft
from biasindex.render.site import Site
from biasindex.render.template_errors import naming_template_errors
from biasindex.render.templating import Templates

_MOST_WORKERS = 4
# Enough to keep the workers busy while the parent runs its longer queries.
_MOST_BATCHES_WAITING = 160

T = TypeVar("T")
Writer = Callable[[Templates, Draft, T], object]

# A worker serves one build, so it sets up its templates once.
_templates: Templates | None = None


class Writers:
    def __init__(self, pool: ProcessPoolExecutor | None) -> None:
        self._pool = pool
        self._under_way: deque[Future[Draft]] = deque()

    def write(self, templates: Templates, draft: Draft, write: Writer[T], batches: Iterable[list[T]]) -> None:
        for batch in batches:
            if not self._pool:
                for each in batch:
                    write(templates, draft, each)
                continue
            self._under_way.append(
                self._pool.submit(_write_batch, write, templates.site, draft.part(), batch)
            )
            # Waiting here keeps memory flat when the query outruns the workers.
            if len(self._under_way) > _MOST_BATCHES_WAITING:
                draft.absorb(self._under_way.popleft().result())

    def finish(self, draft: Draft) -> None:
        while self._under_way:
            draft.absorb(self._under_way.popleft().result())


@contextmanager
def open_writers() -> Iterator[Writers]:
    """Open this before DuckDB: forking is quick, but safe only while there is one thread."""
    cores = min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if sys.platform == "linux" else 1
    if cores == 1 or threading.active_count() > 1:
        yield Writers(None)
        return
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), initializer=_end_with_parent)
    try:
        _start(pool)
        yield Writers(pool)
    except BrokenProcessPool:
        raise BiasIndexError("A build process was killed. The last site is as it was: build again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(pool: ProcessPoolExecutor) -> None:
    """Workers inherit the blocked signal, so Ctrl-C is the parent's alone from their first moment."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pool.submit(int)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    """A killed build must not leave workers writing into the next build's draft."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel])
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _write_batch(write: Writer[T], site: Site, part: Draft, batch: list[T]) -> Draft:
    global _templates
    _templates = _templates or Templates(site)
    with naming_template_errors(site.project_root):
        for each in batch:
            write(_templates, part, each)
    return part
