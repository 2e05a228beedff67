"""Pieces of pages for a browser to draw."""

import json

from tests.crawl.web import Reply

OPENING = "<h1>Acme vs Boltly</h1>" + "".join(
    f"<p>Acme keeps your {things} in one place, and finds any of them in a second or two.</p>"
    for things in ("contacts", "deals", "reminders")
)


def page(body, head=""):
    return f"<!doctype html><html lang=en><title>Acme vs Boltly</title>{head}<body>{body}"


def shell(script):
    return page(f'<div id="root"></div><script src="{script}"></script>')


def drawing(markup):
    return f"document.getElementById('root').innerHTML = {json.dumps(markup)};"


def javascript(code):
    return Reply(code, headers={"Content-Type": "text/javascript"})


def css(rules):
    return Reply(rules, headers={"Content-Type": "text/css"})
