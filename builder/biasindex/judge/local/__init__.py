"""The judge that needs no key: it reads a page claim by claim with small fitted weights."""

from biasindex.judge.local.judge import LocalJudge

__all__ = ["LocalJudge"]
