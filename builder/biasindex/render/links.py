"""Links that carry crawled text in their query."""

from html import escape
from urllib.parse import quote

from markupsafe import Markup


def query_value(text: str) -> str:
    return quote(text, safe=":/", errors="replace")


def dispute_link(contact: str, result_id: str, url: str) -> Markup:
    """Empty when the site has no contact. Every result has one, so a macro would slow the build."""
    if contact.startswith("mailto:"):
        contact += f"?subject=Dispute%20of%20{result_id}&body={query_value(url)}"
    return Markup(contact and f'<a href="{escape(contact)}">Dispute this</a>')
