"""The made-up vendors, and what each one's site answers in a given week."""

import re
from http import HTTPStatus
from typing import NamedTuple

import yaml
from markupsafe import Markup
from pydantic import Field

from biasindex.company import Company
from biasindex.demo.files import FILES, fill
from biasindex.inputs import InputModel

_PAGE_FILE = re.compile(r"(?P<path>.+?)(?:\.week(?P<week>\d+))?\.html")
_HEADING = re.compile(r"<h1>(.*?)</h1>")


class VendorReply(NamedTuple):
    status: HTTPStatus
    body: str = ""
    content_type: str = "text/html"


class Vendor(InputModel):
    listing: Company
    tagline: str
    layout: str
    scripted_folders: tuple[str, ...] = ()
    status_by_week: dict[int, HTTPStatus] = Field(default_factory=dict)
    removed_in_week: dict[str, int] = Field(default_factory=dict)

    @property
    def origin(self) -> str:
        return f"https://{self.listing.domain}"

    def reply(self, path: str, week: int) -> VendorReply:
        if path == "/robots.txt":
            return VendorReply(HTTPStatus.OK, fill("layouts/robots.txt", origin=self.origin), "text/plain")
        if week in self.status_by_week:
            return VendorReply(self.status_by_week[week])
        pages = self._pages(week)
        if path == "/sitemap.xml":
            return VendorReply(
                HTTPStatus.OK, fill("layouts/sitemap.xml", origin=self.origin, paths=pages), "text/xml"
            )
        if path == "/":
            return self._in_layout(path, fill("layouts/home.html", tagline=self.tagline, paths=pages))
        return (
            self._in_layout(path, fill(pages[path])) if path in pages else VendorReply(HTTPStatus.NOT_FOUND)
        )

    def _pages(self, week: int) -> dict[str, str]:
        """The file behind each path that is live in this week."""
        folder = f"pages/{self.listing.domain}"
        names = (file.relative_to(FILES / folder).as_posix() for file in (FILES / folder).rglob("*.html"))
        versions = sorted(
            (int(found["week"] or 0), f"/{found['path']}", f"{folder}/{found[0]}")
            for found in filter(None, map(_PAGE_FILE.fullmatch, names))
        )
        removed = {path for path, since in self.removed_in_week.items() if since <= week}
        return {path: file for since, path, file in versions if since <= week and path not in removed}

    def _in_layout(self, path: str, content: str) -> VendorReply:
        page = fill(
            f"layouts/{'scripted' if path.startswith(self.scripted_folders) else self.layout}.html",
            company=self.listing,
            tagline=self.tagline,
            origin=self.origin,
            path=path,
            title=Markup(_HEADING.findall(content)[0]),
            content=Markup(content),
        )
        return VendorReply(HTTPStatus.OK, page)


def load_vendors() -> list[Vendor]:
    return [Vendor(**entry) for entry in yaml.safe_load((FILES / "vendors.yml").read_text("utf-8"))]
