"""The `[crawl]` table of site.toml."""

from pydantic import Field

from biasindex import method
from biasindex.inputs import InputModel


class CrawlSettings(InputModel):
    # Less than the method's minimum applies only to loopback origins that the publisher listed.
    delay_seconds: float = Field(default=method.MIN_SECONDS_BETWEEN_REQUESTS, ge=0, le=60)
    timeout_seconds: float = Field(default=30, gt=0, le=3600)
    browser_seconds: float = Field(default=120, gt=0, le=3600)
    host_minutes: float = Field(default=180, gt=0, le=7 * 24 * 60)
    page_megabytes: float = Field(default=10, gt=0, le=10)
    companies_at_once: int = Field(default=200, ge=1, le=1000)
