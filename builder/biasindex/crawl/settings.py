"""The `[crawl]` table of site.toml."""

from biasindex.inputs import Typed


class CrawlSettings(Typed):
    pass
