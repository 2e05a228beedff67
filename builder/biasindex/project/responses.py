"""site/responses.yml: what vendors have said in reply, for their pages."""

from pathlib import Path

from pydantic import Field

from biasindex.company import Domain
from biasindex.inputs import InputModel, validate
from biasindex.project import Project
from biasindex.project.corrections import PastDay
from biasindex.project.yaml_lists import read_entries

MAX_RESPONSE_CHARS = 3000
PROSE_KEYS = ("response", "signed")


class Response(InputModel):
    domain: Domain
    date: PastDay
    response: str = Field(max_length=MAX_RESPONSE_CHARS, min_length=1)
    signed: str = Field("", max_length=120)


def responses_file(project: Project) -> Path:
    return project.site / "responses.yml"


def load_responses(project: Project) -> list[tuple[str, Response]]:
    """Each with its place in the file."""
    entries = read_entries(responses_file(project), PROSE_KEYS)
    return [(place, validate(Response, given, place)) for place, given in entries]
