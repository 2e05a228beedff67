"""Judge pages without storing anything.

from biasindex.check import check_page

result = check_page("draft.md", publisher="Acme")
print(result.red_flags, result.as_json())
"""

from biasindex.check.batch import read_batch
from biasindex.check.checker import Checker, check_page, check_text
from biasindex.check.gate import GateOutcome, apply_gate
from biasindex.check.request import PageRequest
from biasindex.check.result import PageResult

__all__ = [
    "Checker",
    "GateOutcome",
    "PageRequest",
    "PageResult",
    "apply_gate",
    "check_page",
    "check_text",
    "read_batch",
]
