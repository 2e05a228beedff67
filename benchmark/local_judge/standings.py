"""`update` and `build` on labelled vendors' pages, served on loopback, against their labels' standings."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Sequence

from benchmark.loopback import market, reply, sitemap
from biasindex import method
from biasindex.build import build_site
from biasindex.judge.interface import Judge
from biasindex.judge.share import Share
from biasindex.project import Project
from biasindex.update import update
from training.pages import Page


class LabelledSites:
    def __init__(self, vendors: Sequence[Sequence[Page]]) -> None:
        self.replies = [
            {f"/vs/rival-{number}": _served(page) for number, page in enumerate(pages)} for pages in vendors
        ]

    def __call__(self, host: int, path: str, head: bytes) -> bytes:
        if path == "/sitemap.xml":
            return sitemap(iter(self.replies[host]))
        if path == "/":
            return reply(b"<html><title>Home</title><p>Welcome.</p></html>")
        return self.replies[host].get(path) or reply(status="404 Not Found")


def _served(page: Page) -> bytes:
    assert page.file
    data = page.file.read_bytes()
    body = gzip.decompress(data) if page.file.suffix == ".gz" else data
    return reply(body, media_type="text/markdown" if ".md" in page.file.suffixes else "text/html")


def report(judge: Judge, pages: Sequence[Page]) -> None:
    by_site: dict[str, list[Page]] = defaultdict(list)
    for page in pages:
        by_site[page.publisher.brand_domain].append(page)
    vendors = [own for own in by_site.values() if len(_flag_counts(own)) >= method.MIN_SCORED_PAGES]
    outcomes = Counter(
        zip(map(_labelled_standing, vendors), _published_standings(judge, vendors), strict=True)
    )
    for (labelled, published), count in sorted(outcomes.items()):
        print(f"Labelled {labelled}, published as {published}: {count}")
    right = sum(count for (labelled, published), count in outcomes.items() if labelled == published)
    print(f"Vendors with the right standing: {Share(right, len(vendors))}")


def _flag_counts(pages: Sequence[Page]) -> list[int]:
    return [sum(page.flags.values()) for page in pages if page.flags]


def _labelled_standing(pages: Sequence[Page]) -> str:
    counts = _flag_counts(pages)
    return "fair_player" if sum(counts) <= len(counts) * method.FAIR_FLAGS_PER_PAGE else "ranked"


def _published_standings(judge: Judge, vendors: Sequence[Sequence[Page]]) -> list[str]:
    with market(LabelledSites(vendors), len(vendors), delay=0) as (folder, _):
        listing = folder / "site" / "companies.yml"
        companies = json.loads(listing.read_text())
        for company, pages in zip(companies, vendors, strict=True):
            products = sorted({product for page in pages for product in page.publisher.products})
            company |= {"company": pages[0].publisher.name, "product_names": products}
        listing.write_text(json.dumps(companies))
        project = Project.open(folder)
        update(project, judge=judge, hold=False)
        site = build_site(project, cards=False).folder
        return [json.loads((site / f"{each['domain']}.json").read_bytes())["standing"] for each in companies]
