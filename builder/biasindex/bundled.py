"""Files that ship with the package: templates, the default site, starter data, agreement figures."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds copies of the repository's folders; a checkout uses the originals.
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parents[1]
