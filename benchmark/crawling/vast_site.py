"""A host whose sitemaps list any number of addresses."""

from benchmark.loopback import reply, sitemap

URLS_PER_SITEMAP = 50_000


def vast_site(urls: int, host: int, path: str, head: bytes) -> bytes:
    """One page in 10,000 is a comparison."""
    origin = "http://" + head.lower().split(b"host: ")[1].split(b"\r")[0].decode()
    if path == "/sitemap.xml":
        return sitemap((f"/map/{n}" for n in range(0, urls, URLS_PER_SITEMAP)), "sitemapindex", "sitemap")
    if not path.startswith("/map/"):
        return reply(b"<p>" + b"A page that compares Acme with Bolt. " * 9)
    first = int(path.removeprefix("/map/"))
    numbers = range(first, min(urls, first + URLS_PER_SITEMAP))
    return sitemap(f"{origin}/{'templates' if n % 10_000 else 'compare'}/a-weekly-plan-{n}" for n in numbers)
