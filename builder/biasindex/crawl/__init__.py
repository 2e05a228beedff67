"""Company to fetched bytes: robots.txt, sitemaps, candidates, one polite client."""
