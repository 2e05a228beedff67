"""Makes the local judge's weights. Nothing in the package imports it."""
