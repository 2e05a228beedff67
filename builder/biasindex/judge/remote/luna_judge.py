"""The `luna` judge. Its model only chooses, so it is asked the questions first and then for its evidence."""

from dataclasses import replace

from biasindex.judge.interface import Choice, Model, Predicate
from biasindex.judge.local.rivals import find_rivals
from biasindex.judge.publisher import PublisherNames
from biasindex.judge.remote import prompts
from biasindex.judge.remote.assessing import MAX_RIVALS, assessment_of, introduction, kinds_shown, with_quotes
from biasindex.judge.remote.passages import chosen_passages, numbered_markdown, passage_questions
from biasindex.judge.self_promotion import detect_self_promotion
from biasindex.judge.verdict import Assessment, JudgeIdentity, Publisher
from biasindex.read.document import Document

_MAX_NAMES_ASKED = 12


class LunaJudge:
    def __init__(self, model: Model, identity: JudgeIdentity, concurrency: int) -> None:
        self._model = model
        self.identity = identity
        self.concurrency = concurrency
        self.usage = model.usage

    def assess(self, document: Document, publisher: Publisher) -> Assessment:
        text = introduction(document, publisher) + document.markdown
        assessment = assessment_of(self._model.ask(text, prompts.STANDING_ALONE))
        return self._with_evidence(assessment, document, publisher) if assessment.is_scored else assessment

    def _with_evidence(self, assessment: Assessment, document: Document, publisher: Publisher) -> Assessment:
        kinds = dict.fromkeys(kind for shown in kinds_shown(assessment).values() for kind in shown)
        names = _possible_rivals(document, publisher)
        rivals = {name: prompts.rival_question(number, name) for number, name in enumerate(names, 1)}
        questions: list[Predicate | Choice] = [q for kind in kinds for q in passage_questions(kind, document)]
        text = introduction(document, publisher) + numbered_markdown(document)
        answers = self._model.ask(text, [*questions, *rivals.values()])
        confirmed = [name for name in names if (said := answers[rivals[name].name]) and said.is_surely_yes]
        quotes = {kind: chosen_passages(kind, document, answers) for kind in kinds}
        return replace(with_quotes(assessment, quotes), rivals=tuple(confirmed[:MAX_RIVALS]))


def _possible_rivals(document: Document, publisher: Publisher) -> list[str]:
    entries = detect_self_promotion(document, publisher).entries
    found = find_rivals(document, PublisherNames(publisher, document), entries)
    return [rival.name for rival in found[:_MAX_NAMES_ASKED]]
