"""Atom feeds of what changed."""

import uuid
from collections.abc import Sequence

from biasindex.rank.index import Row
from biasindex.render.changes import correction_parts, described
from biasindex.render.output import Draft
from biasindex.render.templating import Templates

_MOST_ENTRIES = 100
_MOST_EDITIONS = 8


def write_feed(
    templates: Templates,
    draft: Draft,
    folder: str,
    title: str,
    changes: list[Row],
    corrected: list[Row],
    caveat: str,
    editions: Sequence[Row] = (),
    also_in: Sequence[str] = (),
) -> None:
    """Each of the latest `editions` that is quiet, or has more changes than the feed holds, gets an entry."""
    site, editions = templates.site, editions[:_MOST_EDITIONS]
    openings = [change for change in changes if not change["part"]]
    shown = [described(templates, change, site.address("")) for change in openings[:_MOST_ENTRIES]]
    with_changes = {change["run"] for change in openings}
    with_more = {change["run"] for change in openings[_MOST_ENTRIES:]}
    context = {
        "changes": shown,
        "corrected": [correction_parts(each)[0] for each in corrected[:_MOST_ENTRIES]],
        "quiet": [edition for edition in editions if edition["run"] not in with_changes],
        "overflowing": [edition for edition in editions if edition["run"] in with_more],
        # Readers tell entries apart by id, so an id must outlast a new title or address.
        "feed_id": uuid.uuid5(uuid.NAMESPACE_URL, f"{site.totals['origin']}/{folder}"),
    }
    feed = templates.text("feed.xml", folder=folder, title=title, caveat=caveat, **context)
    for each in (folder, *also_in):
        draft.write(f"{each}feed.xml", feed)
