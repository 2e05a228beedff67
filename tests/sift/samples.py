"""Made-up results, and a made-up index as a site publishes it."""

import json

LIST = {
    "url": "https://www.acme.example/blog/best-crms",
    "title": "The 9 Best CRMs for Small Teams | Acme",
    "description": "Compare CRM software for your business.",
}
PRICING = {
    "url": "https://acme.example/pricing",
    "title": "Pricing | Acme",
    "description": "Start a free trial.",
}
RULE = {"url": "https://www.example.gov/rules/records", "title": "Final rule on records", "description": ""}
THREAD = {
    "url": "https://forum.bolt.example/t/which-crm/12",
    "title": "Which CRM?",
    "description": "Any advice?",
}
RESULTS = [LIST, PRICING, RULE, THREAD]

SIGNAL = {"detected": True, "brandDomain": "acme.example", "brandToken": "acme", "rankPosition": 1}
ACME = {
    "domain": "acme.example",
    "company": "Acme Suite",
    "aliases": ["acme-old.example"],
    "hosts": ["acme.example", "docs.acme.example"],
    "status": "ok",
    "standing": "ranked",
    "standing_words": "Ranked",
    "rank": 1,
    "caveat": "A model gave these scores.",
}
ACME_PAGES = {
    "pages": [
        {
            "url": "https://acme.example/blog/best-crms/",
            "red_flags": 2,
            "answers": {"q1": "yes", "q2": "no", "q3": "yes", "q4": "unclear", "q5": "no"},
            "self_promotion": "found",
            "selfPromotionSignal": SIGNAL,
        }
    ],
    "other_pages": [{"url": "https://acme.example/vs", "reason": "hub", "self_promotion": "not_checked"}],
}
SITE = {"companies.json": {"companies": [ACME]}, "acme.example.json": ACME | ACME_PAGES}


def write_site(folder):
    folder.mkdir(exist_ok=True)
    for name, content in SITE.items():
        (folder / name).write_text(json.dumps(content))
    return str(folder)


def brave_reply(results):
    return {"type": "search", "query": {"original": "crm"}, "web": {"results": results}}


def searxng_reply(results, unresponsive=()):
    items = [{"url": r["url"], "title": r["title"], "content": r["description"]} for r in results]
    return {"query": "crm", "results": items, "unresponsive_engines": list(unresponsive)}
