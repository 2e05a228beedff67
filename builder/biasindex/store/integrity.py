"""Telling a whole run from a damaged one. DuckDB checks nothing, so a flipped bit could become a flag."""

import hashlib
import os
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from biasindex.errors import StoreError
from biasindex.store.schemas import FORMAT_VERSION, SCHEMAS

# In the form that `sha256sum --check` reads.
CHECKSUMS = "SHA256SUMS"
_RESTORE = "Restore it from version control or a backup."


def seal_run(folder: Path) -> None:
    with (folder / CHECKSUMS).open("wb") as file:
        file.writelines(_checksum_line(folder / f"{name}.parquet") + b"\n" for name in SCHEMAS)
        file.flush()
        os.fsync(file.fileno())


def verified_format(folder: Path, number: int) -> int:
    """The format of a run that is whole."""
    _require(folder)
    header = _header(folder / "runs.parquet")
    if isinstance(version := header.get("format_version"), int) and version > FORMAT_VERSION:
        raise StoreError(
            f"{folder} is in store format {version}, and this biasindex reads up to format "
            f"{FORMAT_VERSION}. Upgrade biasindex."
        )
    sealed = _require(folder / CHECKSUMS).read_bytes().splitlines()
    for name in SCHEMAS:
        path = _require(folder / f"{name}.parquet")
        if _checksum_line(path) not in sealed:
            raise StoreError(f"{path} is cut short or damaged: it does not match {CHECKSUMS}. {_RESTORE}")
    if header.get("run") != number:
        raise StoreError(f"{folder} does not follow on from the runs before it. {_RESTORE}")
    return int(header["format_version"])


def _require(path: Path) -> Path:
    if not path.exists():
        raise StoreError(f"{path} is missing. {_RESTORE}")
    return path


def _header(path: Path) -> dict[str, Any]:
    try:
        with pq.ParquetFile(_require(path), page_checksum_verification=True) as file:
            return dict(file.read(use_threads=False).to_pylist()[0])
    except (pa.ArrowException, OSError, ValueError, IndexError, OverflowError):
        raise StoreError(f"{path} is cut short or damaged. {_RESTORE}") from None


def _checksum_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}".encode()
