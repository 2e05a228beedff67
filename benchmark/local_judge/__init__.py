"""The local judge's agreement with labelled pages, its standings and its speed."""
