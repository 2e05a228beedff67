"""A judge that says what a test tells it to, and a page for it to judge."""

from biasindex import method
from biasindex.judge.interface import Usage
from biasindex.judge.verdict import Assessment, JudgeIdentity

EXIT = "Pick Boltly if you need an on-premises install."
ROUNDUP = f"""# The 3 best CRM tools

## 1. Acme

Acme keeps contacts, deals and reminders in one place for $12 a month. Acme has no mobile app yet.

## 2. Boltly

Boltly has better reports than Acme. {EXIT}

## 3. Cogsuite

Cogsuite costs $40 a seat and has no API.
"""


class ScriptedJudge:
    identity = JudgeIdentity("scripted", "v1")

    def __init__(self, odds=(0.9, 0.1, 0.5, 0.8, 0.2), page_type=method.COMPARISON, sure=0.99, evidence=None):
        probabilities = dict(zip(method.QUESTION_KEYS, odds, strict=True))
        self.assessment = Assessment(page_type, sure, probabilities, evidence or {}, ("Boltly",))
        self.concurrency = 3
        self.usage = Usage()
        self.before = lambda document: None

    def assess(self, document, publisher):
        self.before(document)
        return self.assessment


def write_page(folder, name="page.md", text=ROUNDUP):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name
