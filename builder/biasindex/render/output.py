"""The output folder. A build fills a draft beside it, and the two change places only at the end."""

import ctypes
import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from biasindex.errors import BiasIndexError, InputError

# Lists what the last build wrote. Nothing else in the folder is ever deleted.
MANIFEST = ".biasindex-files"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


class Draft:
    """A file that has not changed is linked from the last site, so it is not written again."""

    def __init__(self, folder: Path, last_site: Path | None) -> None:
        # Plain strings: at tens of thousands of files, Path's joining shows in the profile.
        self._folder = f"{folder}/"
        self._last_site = last_site and f"{last_site}/"
        self._folders: set[str] = set()
        self.names: list[str] = []
        self.changed = 0

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if self.last_bytes(name) == data and self.keep(name):
            return
        with open(self._place(name), "xb", buffering=0) as file:  # noqa: PTH123
            while data:
                data = data[file.write(data) :]
        self.names.append(name)
        self.changed += 1

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """A path for a file too large to hold in memory."""
        unfinished = Path(self._place(f"{name}.new"))
        yield unfinished
        last = Path(f"{self._last_site}{name}")
        if self._last_site and last.is_file() and filecmp.cmp(last, unfinished, False) and self.keep(name):
            unfinished.unlink()
        else:
            unfinished.rename(self._place(name))
            self.names.append(name)
            self.changed += 1

    def last_bytes(self, name: str) -> bytes | None:
        if self._last_site:
            with suppress(OSError), open(self._last_site + name, "rb", buffering=0) as file:  # noqa: PTH123
                return file.read()
        return None

    def keep(self, name: str) -> bool:
        """False where the file system has no hard links."""
        try:
            os.link(f"{self._last_site}{name}", self._place(name))
        except OSError:
            return False
        self.names.append(name)
        return True

    def part(self) -> "Draft":
        """An empty record of the same draft, for another process to fill and `absorb` to take back."""
        return Draft(Path(self._folder), Path(self._last_site) if self._last_site else None)

    def absorb(self, part: "Draft") -> None:
        self.names += part.names
        self.changed += part.changed

    def _place(self, name: str) -> str:
        parent = name.rpartition("/")[0]
        if parent not in self._folders:
            os.makedirs(self._folder + parent, exist_ok=True)  # noqa: PTH103
            self._folders.add(parent)
        return self._folder + name


@contextmanager
def drafting(out: Path) -> Iterator[Draft]:
    out = out.resolve()
    _refuse_foreign(out)
    folder = out.with_name(f".{out.name}.draft")
    out.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(out.with_name(f".{out.name}.lock")):
        last_names = _written_before(out)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            draft = Draft(folder, out if last_names else None)
            yield draft
            draft.write(MANIFEST, "\n".join(sorted(draft.names)) + "\n")
            if draft.changed:
                _carry_over(out, folder, last_names)
                _swap(folder, out)
        except OSError as error:
            raise BiasIndexError(
                f"{error.filename or out}: {error.strerror}. "
                "The last site is as it was: fix that and build again."
            ) from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _refuse_foreign(out: Path) -> None:
    if out.exists() and not (out / MANIFEST).is_file() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} holds files that biasindex did not write. Give --out a new or empty folder.")


def _written_before(out: Path) -> set[str]:
    if not (out / MANIFEST).is_file():
        return set()
    return {MANIFEST, *(out / MANIFEST).read_text("utf-8", "replace").splitlines()}


def _carry_over(out: Path, folder: Path, ours: set[str]) -> None:
    """Keep what somebody else put in the site, such as a .git folder or a CNAME file."""
    for parent, folders, files in os.walk(out):
        prefix = parent[len(str(out)) + 1 :].replace(os.sep, "/")
        if not folders and not files:
            (folder / prefix).mkdir(parents=True, exist_ok=True)
        for name in files + [name for name in folders if Path(parent, name).is_symlink()]:
            relative = f"{prefix}/{name}" if prefix else name
            if relative not in ours and not (folder / relative).exists():
                (folder / prefix).mkdir(parents=True, exist_ok=True)
                shutil.copy2(out / relative, folder / relative, follow_symlinks=False)


def _swap(folder: Path, out: Path) -> None:
    """Leaves the old site in `folder`. On Linux it is one step, so no kill finds the site missing."""
    if not out.exists():
        folder.rename(out)
        return
    exchange = getattr(ctypes.CDLL(None), "renameat2", None) if os.name == "posix" else None
    if exchange and exchange(_AT_FDCWD, bytes(folder), _AT_FDCWD, bytes(out), _RENAME_EXCHANGE) == 0:
        return
    old = out.with_name(f".{out.name}.old")
    shutil.rmtree(old, ignore_errors=True)
    out.rename(old)
    folder.rename(out)
    old.rename(folder)
