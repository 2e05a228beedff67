"""Refits the local judge and cross-validates it: `python -m benchmark.local_judge`."""
