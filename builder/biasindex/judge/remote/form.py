"""All the questions about a text as one JSON form: its prompt, its schema, and reading what came back."""

import re
import string
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from biasindex.http_calls import UnusableReply
from biasindex.inputs import TRUTH, as_key, parsed_json, plain_keys
from biasindex.judge.interface import Answers, Choice, ModelAnswer, Predicate
from biasindex.judge.remote.completion import Completion
from biasindex.judge.remote.fence import fenced

_CODE_KEY = "reading_code"
# A server can force a label on a model that meant to write something else. Below this share for
# all the labels together, the answer counts as a refusal.
_MIN_SHARE_OF_LABELS = 0.5
# Servers read "<|im_end|>", "<start_of_turn>" or "[INST]" as the start of a new turn, even inside a message.
_OPENS_A_CONTROL_TOKEN = re.compile(r"<(?=[^\s\d])|\[(?=/?[A-Z_]{4,30}\])")
# A form has no nested objects, so this finds it among prose and code fences.
_FLAT_OBJECT = re.compile(r"\{[^{}]*\}")
_NUMBER = re.compile(r"\[?([0-9]{1,9})\]?")


@dataclass(frozen=True, slots=True)
class ListQuestion:
    """A question that is answered with a list: of numbers from 1 to `highest`, or without it, of names."""

    name: str
    instructions: str
    highest: int | None = None


Question = Predicate | Choice | ListQuestion


@dataclass(frozen=True, slots=True)
class FilledForm:
    """A list that the model did not give is left out."""

    answers: Answers
    lists: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """The prompt opens with a code that the reply must repeat. Ollama cuts the start off a prompt that is
    too long, without a word, and a model that saw half a page would flag it for what the other half holds.
    """

    text: str
    questions: Sequence[Question]
    preface: str = ""

    @property
    def _code(self) -> str:
        return str(10_000 + zlib.crc32(self.text.encode(errors="replace")) % 90_000)

    @property
    def prompt(self) -> str:
        parts = [
            f"You will need this below. The reading code is {self._code}.",
            fenced(_OPENS_A_CONTROL_TOKEN.sub(r"\g<0> ", self.text)),
            self.preface,
            "Reply with one JSON object and nothing else. It has these keys, in this order.",
            f'"{_CODE_KEY}": The reading code from the first line of this message, as a string.',
            *map(_posed, self.questions),
        ]
        return "\n\n".join(filter(None, parts))

    @property
    def schema(self) -> dict[str, Any]:
        keys = {_CODE_KEY: {"type": "string"}} | {each.name: _schema(each) for each in self.questions}
        return {"type": "object", "properties": keys, "required": list(keys), "additionalProperties": False}

    def read(self, completion: Completion) -> FilledForm:
        """Raises UnusableReply. A refusal answers nothing."""
        closed = [question for question in self.questions if not isinstance(question, ListQuestion)]
        if completion.is_refusal:
            return FilledForm({question.name: None for question in closed})
        written = self._object_in(completion)
        return FilledForm(
            {question.name: _said(question, written.get(question.name), completion) for question in closed},
            {
                question.name: _items(question, written[question.name])
                for question in self.questions
                if isinstance(question, ListQuestion) and isinstance(written.get(question.name), list)
            },
        )

    def _object_in(self, completion: Completion) -> dict[str, Any]:
        if completion.ran_out:
            raise UnusableReply(
                "the model ran out of tokens. Raise max_completion_tokens or max_tokens under "
                "[judge.chat_fields], have it think less, or give it a longer context"
            )
        objects = (plain_keys(parsed_json(found)) for found in _FLAT_OBJECT.findall(completion.text)[::-1])
        written = next((each for each in objects if self.questions[0].name in each), None)
        if written is None:
            raise UnusableReply("it is not the JSON that was asked for. Try a more capable model")
        if str(written.get(_CODE_KEY)).strip() != self._code:
            raise UnusableReply(
                "the model did not see the start of the prompt. Give it a longer context: "
                "OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp"
            )
        return written


def _labels(question: Predicate | Choice) -> dict[str, str]:
    """What the model may write, and the option meant. Each is one token, so its logprobs are the odds."""
    if isinstance(question, Predicate):
        return {"yes": "yes", "no": "no"}
    return dict(zip(string.ascii_uppercase[: len(question.options)], question.options, strict=True))


def _posed(question: Question) -> str:
    asked = f'"{question.name}": {question.instructions}'
    if isinstance(question, ListQuestion):
        return f"{asked} A list of {'strings' if question.highest is None else 'numbers'}, or []."
    if isinstance(question, Predicate):
        return f'{asked} Write "yes" or "no".'
    menu = (f"{letter}. {value} ({question.options[value]})" for letter, value in _labels(question).items())
    return "\n".join([f"{asked} Write one letter.", *menu])


def _schema(question: Question) -> dict[str, Any]:
    if isinstance(question, ListQuestion):
        return {"type": "array", "items": {"type": "string" if question.highest is None else "integer"}}
    return {"type": "string", "enum": list(_labels(question))}


def _said(question: Predicate | Choice, written: object, completion: Completion) -> ModelAnswer | None:
    labels, spelled = _labels(question), as_key(written).rstrip(".")
    if isinstance(question, Predicate) and spelled in TRUTH:
        spelled = "yes" if TRUTH[spelled] else "no"
    meant = (value for label, value in labels.items() if spelled in (label.lower(), value))
    if (value := next(meant, None)) is None:
        return None
    shares = (
        completion.shares(question.name, str(written), labels)
        if as_key(written) in map(as_key, labels)
        else None
    )
    if shares is None:
        return ModelAnswer(value)
    if (total := sum(shares.values())) < _MIN_SHARE_OF_LABELS:
        return None
    return ModelAnswer.likeliest({labels[label]: share / total for label, share in shares.items()})


def _items(question: ListQuestion, written: list[object]) -> list[str]:
    if question.highest is None:
        return list(dict.fromkeys(item.strip() for item in written if isinstance(item, str)))
    numbers = [int(found[1]) if (found := _NUMBER.fullmatch(str(item))) else 0 for item in written]
    if not all(1 <= number <= question.highest for number in numbers):
        raise UnusableReply(f"its {question.name} list names a passage that the page does not have")
    return list(dict.fromkeys(map(str, numbers)))
