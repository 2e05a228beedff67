"""The `chat` judge. In one request, its model marks the page's passages by kind and answers the questions."""

import re
from dataclasses import replace

from biasindex import method
from biasindex.errors import PageUnjudged
from biasindex.judge.evidence import evidence_from
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.remote import prompts
from biasindex.judge.remote.assessing import MAX_RIVALS, assessment_of, introduction, with_quotes
from biasindex.judge.remote.chat import Chat
from biasindex.judge.remote.passages import numbered_markdown
from biasindex.judge.verdict import EVIDENCE_KINDS, Assessment, EvidenceKind, JudgeIdentity, Publisher
from biasindex.read.document import Document

# Passage numbers by kind, the clearest first.
Marks = dict[EvidenceKind, list[int]]

_MAX_NAME_CHARS = 60
# A passage that is marked as both kinds is only of the second.
_RULED_OUT_BY: dict[EvidenceKind, EvidenceKind] = {
    "credit": "taken_back",
    "exit": "taken_back",
    "admission": "taken_back",
    "vague": "specific",
}


class ChatJudge:
    def __init__(self, model: Chat, identity: JudgeIdentity, concurrency: int) -> None:
        self._model = model
        self.identity = identity
        self.concurrency = concurrency
        self.usage = model.usage

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        text = introduction(document, publisher) + numbered_markdown(document)
        filled = self._model.fill(prompts.page_form(text, len(document.passages)))
        renamed = {key: filled.answers[name] for key, name in prompts.FORM_KEYS.items()}
        assessment = assessment_of(filled.answers | renamed)
        if assessment.page_type != method.COMPARISON:
            # No passages were asked for, so these answers must not count if an editor corrects the type.
            return assessment.withholding(dict.fromkeys(method.QUESTION_KEYS, "unsupported"))
        marks = _marks(filled.lists)
        rivals = _on_the_page(filled.lists.get(prompts.RIVALS.name, []), document, publisher)
        against = _contradicted(assessment.answers, marks, len(rivals))
        assessment = assessment.withholding(dict.fromkeys(against, "unsupported"))
        quotes = {
            kind: [evidence_from(document.passages[number - 1], kind) for number in numbers]
            for kind, numbers in marks.items()
        }
        return replace(with_quotes(assessment, quotes), rivals=tuple(rivals[:MAX_RIVALS]))


def _marks(lists: dict[str, list[str]]) -> Marks:
    """A missing list is not an empty one: it would read as a page that concedes nothing."""
    if missing := [kind for kind in EVIDENCE_KINDS if kind not in lists]:
        raise PageUnjudged(f"The model's reply has no {missing[0]} list. Try a more capable model.")
    ruled_out = {kind: set(lists[other]) for kind, other in _RULED_OUT_BY.items()}
    return {
        kind: [int(number) for number in lists[kind] if number not in ruled_out.get(kind, ())]
        for kind in EVIDENCE_KINDS
    }


def _contradicted(answers: dict[str, method.Answer], marks: Marks, rivals: int) -> list[str]:
    """The questions whose answer goes against the model's own marks."""
    vague, specific, admitted = len(marks["vague"]), len(marks["specific"]), len(marks["admission"])
    against = {
        ("best_at_everything", "yes"): bool(marks["credit"]),
        ("no_honest_exit", "yes"): bool(marks["exit"]),
        ("no_admitted_weakness", "yes"): admitted > 0,
        ("vague_attacks", "yes"): vague < specific,
        ("vague_attacks", "no"): vague > specific,
        ("uneven_scrutiny", "yes"): vague + specific <= admitted,
        # One passage may hold several drawbacks, so only a wide gap rules out "about even".
        ("uneven_scrutiny", "no"): (vague + specific) / max(rivals, 1) > 2 * (admitted + 1),
    }
    return [key for key, answer in answers.items() if against.get((key, answer))]


def _on_the_page(names: list[str], document: Document, publisher: Publisher) -> list[str]:
    """A name that the model made up, or that is the publisher's own, is no rival's."""
    own, text = PublisherNames(publisher, document), f"{document.title}\n{document.markdown}"
    return [
        name
        for name in names[: 10 * MAX_RIVALS]
        if 1 < len(name) <= _MAX_NAME_CHARS
        and name.isprintable()
        and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)
        and not own.owns(name)
    ]
