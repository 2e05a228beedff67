"""Rows to files. No arithmetic on scores happens here."""
