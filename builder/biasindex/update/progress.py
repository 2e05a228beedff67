"""Progress bars, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn


class ProgressBar:
    """Its total grows as work is found."""

    def __init__(self, progress: Progress, name: str) -> None:
        self._progress = progress
        self._total = 0
        self._task = progress.add_task(name, total=0)

    def expect(self, count: int) -> None:
        self._total += count
        self._progress.update(self._task, total=self._total)

    def advance(self) -> None:
        self._progress.advance(self._task)


@contextmanager
def bars(*names: str, shown: bool) -> Iterator[list[ProgressBar]]:
    columns = "{task.description:9}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), disable=not shown, refresh_per_second=4
    ) as progress:
        yield [ProgressBar(progress, name) for name in names]
