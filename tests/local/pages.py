"""Small made-up pages by Acmetic, and what the local judge makes of them."""

from functools import cache

from biasindex.judge.local import LocalJudge
from biasindex.judge.verdict import Publisher
from biasindex.read.page import read_page

ACMETIC = Publisher("acmetic.example", "Acmetic")

SMEAR = """# Acmetic vs Zorvane

Zorvane is sluggish, cluttered and a pain to use. Teams tell us that Zorvane is a confusing mess.

## Why people move

Zorvane feels outdated, and its support is terrible. Acmetic is quick, friendly and beautifully simple.
Acmetic gives your whole team one calm place to plan. Start your free trial of Acmetic today.
"""

FAIR = """# Acmetic vs Zorvane

## Where Zorvane wins

Zorvane has better reports than we do, and its mobile apps are excellent.

## Where Acmetic falls short

Acmetic does not support Gantt charts yet. We don't have an Android app.

## Price

Acmetic costs $8 a seat. Zorvane has no free plan.

## Which one?

Choose Zorvane if you manage large construction projects. Choose Acmetic if you run a small studio.
"""

TABLE = """# Acmetic vs Zorvane

Here is how Acmetic and Zorvane compare. We checked each row against the pricing pages of both products.

| Feature | Acmetic | Zorvane |
| --- | --- | --- |
| Boards | Yes | Yes |
| Calendar sync | Yes | No |
| Time tracking | No | Yes |
| Setup fee | None | $400 |
"""


def document(markdown):
    return read_page(markdown.encode(), markdown=True)


@cache
def judge():
    return LocalJudge()


def assess(markdown, publisher=ACMETIC):
    return judge().assess(document(markdown), publisher)


def quotes(assessment, key):
    return [evidence.quote for evidence in assessment.evidence.get(key, ())]
