"""Where the runs are on disk, and the two small files that tell a lost run from one that never was."""

import re
from pathlib import Path

from biasindex.errors import StoreError
from biasindex.files import replace_text

RESTORE = "Restore it from version control or a backup."
_MARKER_TEXT = "While this file is here, biasindex refuses to go on without the folder {}/. Commit both.\n"


class RunFolders:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.held = data / "held"
        self.count_file = data / "run-count.txt"
        # Outside data/, so that it outlives the loss of that folder. It never changes.
        self._marker = data.parent / f".{data.name}-expected"

    def of_run(self, number: int) -> Path:
        return self.data / "runs" / f"{number:06d}"

    def count(self) -> int:
        """A run appears before it is counted, so the count is read first, and may lag behind a kill."""
        recorded = self._recorded_count()
        found = max((int(path.name) for path in self.data.glob("runs/" + "[0-9]" * 6)), default=0)
        if recorded is None and not found and self._marker.exists():
            raise self.loss_error()
        if found < (recorded or 0):
            raise StoreError(
                f"{self.of_run(found + 1)} is missing: {self.count_file} counts up to run {recorded}. "
                f"{RESTORE} If you removed it on purpose, write {found} in that file."
            )
        return found

    def published(self) -> list[Path]:
        return [self.of_run(number + 1) for number in range(self.count())]

    def record_count(self, count: int) -> None:
        self.data.mkdir(parents=True, exist_ok=True)
        if count != self._recorded_count():
            replace_text(self.count_file, f"{count}\n")
        if not self._marker.exists():
            replace_text(self._marker, _MARKER_TEXT.format(self.data.name))

    def loss_error(self) -> StoreError:
        return StoreError(
            f"{self.data}, which holds the index, is missing or empty. {RESTORE} "
            f"To start with no runs, write 0 in {self.count_file}."
        )

    def _recorded_count(self) -> int | None:
        try:
            text = self.count_file.read_bytes().decode("utf-8-sig", "replace").strip()
        except FileNotFoundError:
            return None
        if not re.fullmatch("[0-9]{1,6}", text):
            raise StoreError(f"{self.count_file} should hold only the number of the last run. {RESTORE}")
        return int(text)
