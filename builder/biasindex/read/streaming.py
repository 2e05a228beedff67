"""React sends late parts of a page at its end, with a script call that moves each into place."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from biasindex.read.nodes import ancestors

# $RC and $RR name a boundary and its content. $RS names a segment and its placeholder.
_CALL = re.compile(rb"""\$R([CRS])\(["']([^"'<]{1,100})["'], ?["']([^"'<]{1,100})["']""")


def place_streamed_parts(tree: LexborHTMLParser, markup: bytes) -> None:
    if not tree.tags("template"):
        return
    if not (calls := _CALL.findall(markup)):
        # A copy that was saved without its scripts still has the parts, with nothing to place them.
        if not tree.tags("script"):
            for stranded in tree.css("body > div[hidden][id^='S:']"):
                del stranded.attrs["hidden"]
        return
    by_id = {(node.id or "").encode(): node for node in tree.css("[id]")}
    for kind, first, second in calls:
        slot, part = (
            by_id.pop(name, None) for name in ((second, first) if kind == b"S" else (first, second))
        )
        if slot is None or part is None or slot.tag != "template":
            continue
        if any(box.mem_id == part.mem_id for box in ancestors(slot)):
            continue
        if kind != b"S":
            _remove_fallback(slot)
        for child in list(part.iter(include_text=True)):
            slot.insert_before(child, move=True)


def _remove_fallback(slot: LexborNode) -> None:
    """Such as "Loading…", which runs to the comment that closes the boundary. Boundaries nest."""
    depth = 0
    while (node := slot.next) is not None:
        comment = node.comment_content or ""
        depth += comment.startswith("$") - (comment == "/$")
        if depth < 0:
            return
        node.decompose(recursive=False)
