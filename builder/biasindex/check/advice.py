"""What would clear or settle each answer, for this draft. It never asks for what is already there."""

from collections.abc import Callable, Sequence

from biasindex import method
from biasindex.judge.verdict import Assessment, Evidence, EvidenceKind

LineOf = Callable[[Evidence], int | None]

# The passage that clears each flag for an absence, what it does, and how to write one.
_CONCESSIONS: dict[str, tuple[EvidenceKind, str, str]] = {
    "best_at_everything": (
        "credit",
        "credit a rival",
        "Name one thing that {rival} does better, and let it stand.",
    ),
    "no_honest_exit": (
        "exit",
        "point some readers to a rival",
        "Say which reader, team or use should pick {rival}.",
    ),
    "no_admitted_weakness": (
        "admission",
        "admit a weakness",
        "State something that your own product lacks or does badly, without taking it back.",
    ),
}
# Nothing in the draft's wording is at fault.
_WHEN_WITHHELD = {
    "cut_short": f"Shorten the page to {method.MAX_TEXT_CHARS:,} characters, so that all of it is read.",
    "publisher_not_found": "Give --publisher or --product as the page spells it.",
    "unread_icons": 'Give each icon in the table a label, such as alt="No".',
    "no_answer": "Check the page again.",
}
_PLACES_NAMED = 4
_WORDS_QUOTED = 6


class Adviser:
    def __init__(self, assessment: Assessment, line_of: LineOf) -> None:
        self._assessment = assessment
        self._line_of = line_of

    def advice(self, key: str) -> str:
        """For a question that is flagged or unclear."""
        if advice := _WHEN_WITHHELD.get(self._assessment.withheld.get(key, "")):
            return advice
        if key in _CONCESSIONS:
            return self._on_conceding(key)
        return self._on_attacks() if key == "vague_attacks" else self._on_balance()

    def _on_conceding(self, key: str) -> str:
        kind, does, write = _CONCESSIONS[key]
        rivals = self._assessment.rivals
        write = write.format(rival=" or ".join(rivals) if 0 < len(rivals) < 3 else "a named rival")
        if there := self._places(kind):
            return f"The draft may already {does} ({there}). Say it more plainly, in a sentence of its own."
        if undone := self._places("taken_back", key):
            return f"A concession is taken back ({undone}). Let it stand: cut the sneer, boast or rebuttal."
        if self._assessment.answers[key] == "unclear":
            return f"If a passage is meant to {does}, say it more plainly, in a sentence of its own."
        return write

    def _on_attacks(self) -> str:
        remedy = "with a missing feature, a price, a limit or a source, or cut it."
        if vague := self._places("vague"):
            return f"Back the vague criticism ({vague}) {remedy}"
        return f"Where a criticism can't be checked, back it {remedy}"

    def _on_balance(self) -> str:
        theirs = self._places(("specific", "vague"), "uneven_scrutiny")
        rivals = f"a rival's ({theirs})" if theirs else "a typical rival's"
        ours = self._places("admission")
        if ours or self._assessment.answers["no_admitted_weakness"] == "no":
            admitted = f"You admit some drawbacks ({ours})." if ours else "You admit some drawbacks."
            return f"{admitted} See that they are as many and as specific as {rivals}."
        if self._assessment.answers["uneven_scrutiny"] == "unclear":
            return f"See that your own drawbacks are as many and as specific as {rivals}."
        return f"List your own drawbacks as fully as {rivals}."

    def _places(self, kinds: EvidenceKind | Sequence[EvidenceKind], key: str | None = None) -> str:
        """Where such passages stand, under one question or any: "lines 3, 9", or their first words."""
        wanted = (kinds,) if isinstance(kinds, str) else kinds
        evidence = self._assessment.evidence
        found = [
            item for each in evidence if key in (None, each) for item in evidence[each] if item.kind in wanted
        ]
        if lines := sorted(set(filter(None, map(self._line_of, found))))[:_PLACES_NAMED]:
            return f"{'line' if len(lines) == 1 else 'lines'} {', '.join(map(str, lines))}"
        return ", ".join(list(dict.fromkeys(_opening(item.quote) for item in found))[:_PLACES_NAMED])


def _opening(quote: str) -> str:
    words = quote.split()
    return f'"{" ".join(words[:_WORDS_QUOTED])}{"…" if len(words) > _WORDS_QUOTED else ""}"'
