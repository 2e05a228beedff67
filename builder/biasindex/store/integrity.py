"""Telling a whole run from a damaged one. DuckDB checks nothing, so a flipped bit could become a flag."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from biasindex.errors import StoreError
from biasindex.store.folders import RESTORE
from biasindex.store.schemas import FORMAT_VERSION, SCHEMAS

# In the form that `sha256sum --check` reads.
CHECKSUMS = "SHA256SUMS"
_CONFLICT_MARKERS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")


def seal_run(folder: Path) -> None:
    with (folder / CHECKSUMS).open("wb") as file:
        file.writelines(_checksum_line(folder / f"{name}.parquet") + b"\n" for name in SCHEMAS)
        file.flush()
        os.fsync(file.fileno())


def run_digest(folder: Path) -> str:
    """Stored in the next run, which holds only what changed and so is wrong after any other."""
    return hashlib.sha256(b"\n".join(sorted(_sealed_lines(folder)))).hexdigest()


def verified_formats(folders: Iterable[Path]) -> Iterator[tuple[Path, int]]:
    """Each of runs 1, 2 and on with its format, once it is found whole and in its place."""
    previous = None
    for number, folder in enumerate(folders, 1):
        header = _header(_require(folder) / "runs.parquet")
        if isinstance(version := header.get("format_version"), int) and version > FORMAT_VERSION:
            raise StoreError(
                f"{folder} is in store format {version}, and this biasindex reads up to format "
                f"{FORMAT_VERSION}. Upgrade biasindex."
            )
        _verify_checksums(folder)
        if header["run"] != number or header.get("previous_digest", previous) != previous:
            raise StoreError(
                f"{folder} does not follow on from the runs before it. Restore them all from one version."
            )
        previous = run_digest(folder)
        yield folder, header["format_version"]


def _verify_checksums(folder: Path) -> None:
    sealed = _sealed_lines(folder)
    if any(line.startswith(_CONFLICT_MARKERS) for line in sealed):
        raise StoreError(
            f"{folder / CHECKSUMS} has merge-conflict markers: two different runs were given this number. "
            f"Take the whole of {folder} from one side of the merge, then run `biasindex update`."
        )
    for name in SCHEMAS:
        path = _require(folder / f"{name}.parquet")
        if _checksum_line(path) not in sealed:
            raise StoreError(f"{path} is cut short or damaged: it does not match {CHECKSUMS}. {RESTORE}")
    # With both sides of a merge kept, a mixture of two runs' files would pass.
    if len(sealed) != len(SCHEMAS):
        raise StoreError(f"{folder / CHECKSUMS} has more than one line for each file. {RESTORE}")


def _sealed_lines(folder: Path) -> set[bytes]:
    return set(filter(None, _require(folder / CHECKSUMS).read_bytes().splitlines()))


def _require(path: Path) -> Path:
    if not path.exists():
        raise StoreError(f"{path} is missing. {RESTORE}")
    return path


def _header(path: Path) -> dict[str, Any]:
    try:
        with pq.ParquetFile(_require(path), page_checksum_verification=True) as file:
            return dict(file.read(use_threads=False).to_pylist()[0])
    except (pa.ArrowException, OSError, ValueError, IndexError, OverflowError):
        raise StoreError(f"{path} is cut short or damaged. {RESTORE}") from None


def _checksum_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}".encode()
