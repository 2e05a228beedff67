"""A leaderboard of how fair vendors' comparison pages are."""

__version__ = "0.1.0"
