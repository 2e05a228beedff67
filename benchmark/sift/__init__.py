"""Measuring the offline search-result classifier."""

from pathlib import Path

HELD_OUT_CASES = Path(__file__).with_name("held_out_cases.txt")
# The label of a case that is scored on that axis alone.
MISMATCH = "mismatch"
