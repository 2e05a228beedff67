"""Where the runs are on disk: `data/runs/000001/` and on, and `data/held/` for one that awaits a decision."""

from pathlib import Path


class RunFolders:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.held = data / "held"

    def of_run(self, number: int) -> Path:
        return self.data / "runs" / f"{number:06d}"

    def count(self) -> int:
        return max((int(path.name) for path in self.data.glob("runs/" + "[0-9]" * 6)), default=0)

    def published(self) -> list[Path]:
        return [self.of_run(number + 1) for number in range(self.count())]
