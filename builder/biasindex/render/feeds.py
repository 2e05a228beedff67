"""Atom feeds of what changed."""

import uuid

from biasindex.rank.index import Row
from biasindex.render.output import Draft
from biasindex.render.templating import Templates


def write_feed(
    templates: Templates, draft: Draft, folder: str, title: str, changes: list[Row], caveat: str
) -> None:
    site = templates.site
    # Readers tell entries apart by id, so an id must outlast a move to another address.
    feed_id = uuid.uuid5(uuid.NAMESPACE_URL, f"{site.title}/{folder}")
    context = {"folder": folder, "title": title, "changes": changes, "caveat": caveat, "feed_id": feed_id}
    draft.write(f"{folder}feed.xml", templates.text("feed.xml", **context))
