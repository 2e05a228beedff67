"""Every total, rank and standing, as named SQL over the store."""
