"""The default classifier: a small linear model over a result's address, title and description."""
