"""The judge that needs no key: an encoder marks each passage, and sums of the marks give the answers."""

from biasindex.judge.local.judge import LocalJudge

__all__ = ["LocalJudge"]
