"""Made-up releases in the reference's two shapes."""

import csv
import io
import sqlite3
from contextlib import closing

from biasindex import method
from biasindex.importing import import_release

COLUMNS = [
    *"domain url title current first_seen last_seen http_status skip_reason".split(),
    *"page_type red_flags unclear".split(),
    *method.QUESTION_KEYS,
    *"methodology model classified_at".split(),
]
MOMENT = "2026-10-29T06:15:00+00:00"


def row(path, flags=0, domain="acme.example", **cells):
    odds = {key: 0.9 if place < flags else 0.1 for place, key in enumerate(method.QUESTION_KEYS)}
    return {
        "domain": domain,
        "url": f"https://{domain}/{path}",
        "title": f"Café, {path}",
        "current": 1,
        "first_seen": "2026-10-22T06:15:00+00:00",
        "last_seen": MOMENT,
        "http_status": 200,
        "page_type": method.COMPARISON,
        "methodology": "v8",
        "model": "gpt-6-luna",
        "classified_at": MOMENT,
        **odds,
        **cells,
    }


def csv_text(rows, columns=COLUMNS, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def load(market, pages, companies=None, **options):
    """`pages` is rows, or a file's text or bytes."""
    content = csv_text(pages) if isinstance(pages, list) else pages
    path = market.project.root / "pages.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    if companies:
        market.write("companies.csv", companies)
    return import_release(market.project, path, companies and path.with_name("companies.csv"), **options)


def write_sqlite(path, pages, companies):
    """`companies` holds (slug, company, hosts, aliases, product_names, monitored, status)."""
    renamed = {"domain": "company_slug", **{key: f"p_{key}" for key in method.QUESTION_KEYS}}
    columns = [column for column in (*COLUMNS, "text_hash") if column not in ("current", "red_flags")]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE companies (slug, company, hosts, aliases, product_names, monitored, status)"
        )
        database.executemany("INSERT INTO companies VALUES (?, ?, ?, ?, ?, ?, ?)", companies)
        database.execute(f"CREATE TABLE pages ({', '.join(renamed.get(name, name) for name in columns)})")
        database.executemany(
            f"INSERT INTO pages VALUES ({', '.join('?' * len(columns))})",
            [[page.get(name) for name in columns] for page in pages],
        )
    return path


def totals(market):
    return {
        domain: (company["standing"], company["competitor_comparisons_scored"], company["red_flags_total"])
        for domain, company in market.companies().items()
    }
