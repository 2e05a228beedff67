"""Writing a file in one step."""

import shutil
from pathlib import Path

from biasindex.errors import BiasIndexError


def replace_text(path: Path, text: str) -> None:
    """The file changes whole or not at all. It keeps its permissions, and a link keeps pointing to it."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        draft.write_text(text, encoding="utf-8")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise BiasIndexError(f"{path}: {error.strerror}. It is as it was: fix that and try again.") from None
