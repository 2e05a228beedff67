"""One file of a store cut short, flipped by a bit or deleted. It must be named, never read."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmark.faults.jobs import FAILED
from benchmark.synthetic import judged_project
from biasindex.errors import StoreError
from biasindex.store.store import Store


def damaged_stores(trials: int) -> Iterator[str]:
    chance = random.Random(8)
    with tempfile.TemporaryDirectory() as folder:
        store = Store(judged_project(Path(folder), 5, 100, weeks=2).data)
        files = sorted(store.folder.glob("runs/*/*.parquet"))
        for _ in range(trials):
            path, harm = chance.choice(files), chance.choice(("cut", "flipped", "flipped", "deleted"))
            whole = path.read_bytes()
            at = chance.randrange(len(whole))
            rest = (
                bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :] if harm == "flipped" else b""
            )
            path.unlink() if harm == "deleted" else path.write_bytes(whole[:at] + rest)
            yield f"{harm}: {_reading(store, path)}"
            path.write_bytes(whole)


def _reading(store: Store, path: Path) -> str:
    try:
        store.current_observations()
    except StoreError as error:
        return "named" if str(path) in str(error) else f"{FAILED}: {error}"
    return f"{FAILED}: read as if whole"
