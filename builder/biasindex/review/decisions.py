"""From what the editor pressed to entries of site/corrections.yml."""

from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel

from biasindex import method
from biasindex.errors import InputError
from biasindex.project.corrections import VALUES, corrections_in, seal_of
from biasindex.rank.index import Row
from biasindex.review.site_edits import Entry
from biasindex.review.texts import PageText
from biasindex.update.text_digests import holds_quote

_UNCLEAR = "The page can be read either way."
# What the site says of an overruled answer, until the editor gives a reason of their own.
_REASONS = {
    **{each.key: {"yes": each.flagged, "no": each.fair, "unclear": _UNCLEAR} for each in method.QUESTIONS},
    "page_type": {name: f"{words}." for name, words in method.PAGE_TYPES.items()},
    "self_promotion": {
        "yes": "The page puts its own publisher first in a ranked list.",
        "no": "The page does not put its own publisher first in a ranked list.",
    },
}


class Decision(BaseModel):
    """With no `answers`, it confirms every clear one. A `quote` or `reason` left out stays as it was."""

    url: str
    verdict_key: str
    answers: dict[str, str] = {}
    quote: str | None = None
    column: str = ""
    reason: str | None = None
    blind: bool = False


@dataclass(frozen=True)
class Decider:
    """`page` is a row of desk_page.sql, and `held_run` the number that the held run will get."""

    page: Row
    text: PageText | None
    today: date
    held_run: int | None

    def entries(self, decision: Decision) -> list[Entry]:
        if decision.verdict_key != self.page["verdict_key"]:
            raise InputError(
                "An update has changed this page or its answers since you opened it. Reload, and read it."
            )
        if not decision.answers.keys() <= set(method.SUBJECTS):
            raise InputError(f"An answer must be to one of: {', '.join(method.SUBJECTS)}.")
        if decision.blind:
            rulings = [decision.answers | {"blind": "yes"}]
        elif decision.answers:
            rulings = [self._ruling(subject, value, decision) for subject, value in decision.answers.items()]
        else:
            rulings = [clear | {"checked": "yes"}] if (clear := self._clear_answers()) else []
        stamp = {"date": self.today, "text_version": self.page["text_version"]}
        entries = [
            {"url": self.page["url"]}
            | ruling
            | stamp
            | {"before_run": ruling.get("before_run") or self.held_run}
            for ruling in rulings
        ]
        for entry in entries:
            corrections_in(entry, "Not saved")
        return entries

    def replaces(self, decision: Decision, entry: Entry) -> bool:
        """A change of mind on the same day leaves one entry. An earlier day's was published, and stays."""
        same = {"url": self.page["url"], "text_version": self.page["text_version"], "date": str(self.today)}
        if not (isinstance(entry, dict) and same.items() <= entry.items()) or "blind" in entry:
            return False
        subjects = entry.keys() & set(method.SUBJECTS)
        return bool(subjects) and subjects <= decision.answers.keys()

    def _ruling(self, subject: str, value: str, decision: Decision) -> Entry:
        if subject in method.QUESTION_KEYS and self.page["outcome"] != "scored":
            raise InputError("Only a comparison has the five answers. Settle the page's type first.")
        last: Row = next(
            (each for each in self.page["rulings"] if each["subject"] == subject and each["holds"]), {}
        )
        is_kept, is_todays = last.get("value") == value, last.get("day") == str(self.today)
        agrees = value == self.page["said"][subject]
        reason = last["reason"] if decision.reason is None and is_kept else (decision.reason or "").strip()
        if decision.quote is not None:
            passage = self._passage(decision.quote, decision.column)
        else:
            # A passage is often chosen first, and the model's answer turned round after it.
            passage = last if is_kept or (is_todays and last["value"] == self.page["said"][subject]) else {}
        quote, column = passage.get("quote", ""), passage.get("column", "")
        seal = seal_of(self.page["text_version"], quote, column)
        return {
            subject: value,
            "checked": "yes" if agrees else None,
            "reason": reason or (None if agrees else _REASONS[subject].get(value, _UNCLEAR)),
            "quote": quote,
            "column": column,
            "quote_seal": seal if passage.get("shows_quote") else "",
            # Readers never saw the answer that a held run had, and new words must not reveal it.
            "before_run": last["before_run"] if is_kept and is_todays else None,
        }

    def _passage(self, quote: str, column: str) -> Entry:
        text = self.text
        if quote and not (text and text.fit != "changed" and holds_quote(text.document, quote, column)):
            raise InputError("That passage is not in the text that was judged, so it can't be the evidence.")
        return {"quote": quote, "column": column, "shows_quote": True} if quote else {}

    def _clear_answers(self) -> dict[str, str]:
        if self.page["open"] and (not self.text or self.text.fit == "changed"):
            raise InputError(
                "The judged text is not here to check. Fetch it, or rule on each answer yourself."
            )
        said, awaiting = self.page["said"], self.page["awaiting"]
        subjects = (answer["subject"] for answer in self.page["open"])
        return {
            each: said[each]
            for each in subjects
            if said[each] in VALUES[each].keys() - {"unclear"} and each not in awaiting
        }
