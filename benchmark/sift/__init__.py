"""Fitting and measuring the offline search-result classifier."""
