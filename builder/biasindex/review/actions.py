"""What the desk does when the editor presses a key or a button. Each takes JSON and gives JSON."""

from typing import Any

from pydantic import BaseModel

from biasindex.dates import utc_today
from biasindex.errors import InputError
from biasindex.inputs import validate
from biasindex.project import Project, corrections, responses
from biasindex.project.names import settle_names
from biasindex.rank.index import Row
from biasindex.review.decisions import Decider, Decision
from biasindex.review.edition import LiveEdition
from biasindex.review.screens import Screens, address_of
from biasindex.review.site_edits import Entry, SiteEdits
from biasindex.review.texts import fetch_again, text_of
from biasindex.store.store import Store
from biasindex.update import accept

_REFUSED = "Not saved"


class _Page(BaseModel):
    url: str


class _Names(BaseModel):
    domain: str
    name: str
    products: str


class _HeldRun(BaseModel):
    digest: str


class Actions:
    def __init__(self, project: Project, live: LiveEdition, screens: Screens) -> None:
        self._project, self._live, self._screens = project, live, screens
        self._ledger = SiteEdits()

    def decide(self, given: Any) -> Row:
        decision = validate(Decision, given, _REFUSED)
        with self._live.current() as edition:
            page = edition.page(decision.url)
            before = edition.companies[page["domain"]]
            held_run = Store(self._project.data).run_count() + 1 if edition.held_digest else None
            decider = Decider(page, text_of(self._project, page), utc_today(), held_run)
            if entries := decider.entries(decision):
                self._ledger.write(
                    corrections.corrections_file(self._project),
                    corrections.PROSE_KEYS,
                    entries,
                    lambda entry: decider.replaces(decision, entry),
                    "/blind" if decision.blind else address_of("/", url=decision.url),
                )
            return {} if decision.blind else self._screens.after_decision(decision.url, before)

    def undo(self, _: Any) -> Row:
        with self._live.current():
            return {"go": self._ledger.undo(), "said": "Your last change here is undone."}

    def fetch(self, given: Any) -> Row:
        with self._live.current() as edition:
            page = edition.page(validate(_Page, given, "Not fetched").url)
        fetch_again(self._project, page, utc_today())
        return {"said": "Fetched."}

    def respond(self, given: Any) -> Row:
        reply = validate(responses.Response, given, _REFUSED)
        self._write_response(reply, [reply.model_dump()])
        return {"said": "Saved. The next build shows it on the company’s page."}

    def withdraw(self, given: Any) -> Row:
        self._write_response(validate(responses.Response, given, _REFUSED), [])
        return {"said": "Removed."}

    def name(self, given: Any) -> Row:
        names = validate(_Names, given, _REFUSED)
        settle_names(self._project, names.domain, names.name, names.products.split(","))
        self._ledger.note_final("Names can’t be undone: type them again.")
        return {"said": "Saved. To judge its pages under these names, run biasindex update --hold."}

    def publish(self, given: Any) -> Row:
        with self._live.current() as edition:
            if validate(_HeldRun, given, "Not accepted").digest != edition.held_digest:
                raise InputError("This is no longer the run that is held. Reload, and look at the new one.")
            accept(self._project)
        self._ledger.note_final("Accepting a run can’t be undone.")
        return {"go": "/", "said": "Accepted the held run. Next: biasindex build"}

    def _write_response(self, reply: responses.Response, added: list[Entry]) -> None:
        """Takes out any entry that says the same, so a second press adds no second response."""
        with self._live.current():
            self._ledger.write(
                responses.responses_file(self._project),
                responses.PROSE_KEYS,
                added,
                lambda entry: validate(responses.Response, entry, "responses.yml") == reply,
                address_of("/company", domain=reply.domain),
            )
