"""The `[judge]` table of site.toml."""

from biasindex.inputs import Typed


class JudgeSettings(Typed):
    name: str = "local"
