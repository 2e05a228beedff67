"""The desk's writes to the files in site/, each of which can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biasindex.errors import InputError
from biasindex.project.yaml_lists import ListFile, editing

Entry = dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Write:
    path: Path
    prose: Sequence[str]
    added: list[Entry]
    removed: list[Entry]
    address: str


class SiteEdits:
    """Every write starts from the file as it is then, so an edit made by hand meanwhile stays."""

    def __init__(self) -> None:
        self._writes: list[_Write | str] = []

    def write(
        self,
        path: Path,
        prose: Sequence[str],
        added: list[Entry],
        replaces: Callable[[Entry], bool],
        address: str,
    ) -> None:
        """`address` is the desk's page for this write, to which undoing it leads back."""
        # Reading turns no-break spaces into plain ones, and an entry must read back as it was written.
        added = [
            {key: str(value).replace("\xa0", " ") for key, value in each.items() if value} for each in added
        ]
        with editing(path, prose) as file:
            removed = [entry for _, entry in file.entries if replaces(entry)]
            _exchange(file, removed, added)
        self._writes.append(_Write(path, prose, added, removed, address))

    def note_final(self, refusal: str) -> None:
        """A change that can't be undone. Trying says so, and leaves the write before it alone."""
        self._writes.append(refusal)

    def undo(self) -> str:
        """Returns the address of the write that was undone."""
        if not self._writes:
            raise InputError("There is nothing to undo since the desk was opened.")
        if isinstance(last := self._writes[-1], str):
            self._writes.pop()
            raise InputError(f"{last} Undo again for the change before that.")
        with editing(last.path, last.prose) as file:
            entries = [entry for _, entry in file.entries]
            if is_intact := all(entry in entries for entry in last.added):
                _exchange(file, last.added, last.removed)
        self._writes.pop()
        if not is_intact:
            raise InputError(
                f"{last.path}: that entry has been edited by hand since, so it is left as it is."
            )
        return last.address


def _exchange(file: ListFile, removed: list[Entry], added: list[Entry]) -> None:
    for entry in removed:
        file.remove(max(at for at, (_, each) in enumerate(file.entries) if each == entry))
    if added:
        file.append(*added)
