"""Made-up pages for the self-promotion tests."""

from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Publisher
from biasindex.read.page import read_page

NAMES = ("Acme", "Boltly", "Cogsuite", "Dynamo")
ABOUT = "It keeps contacts, deals and reminders in one place, and the cheapest plan costs $12 a month."


def detect(text, domain="acme.example", name="", products=()):
    return detect_self_promotion(read_page(text.encode()), Publisher(domain, name, tuple(products)))


def page(title, *parts):
    return "\n\n".join([f"# {title}", *parts])


def sections(*headings, level=2):
    return "\n\n".join(f"{'#' * level} {heading}\n\n{ABOUT}" for heading in headings)


def numbered(*items):
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))


def bullets(*items):
    return "\n".join(f"- {item}" for item in items)


def table(header, *rows):
    return "\n".join(f"| {row} |" for row in (header, " | ".join(["---"] * (header.count("|") + 1)), *rows))


def html(title, body, head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"
