"""Fitting the offline search-result classifier."""
