from datetime import date

import pytest

from biasindex.errors import InputError
from biasindex.project.corrections import load_corrections

CLEAN = (
    "- url: https://acme.example/a\n  reason: It cites a source.\n  date: 2026-10-29\n  vague_attacks: no\n"
)


@pytest.mark.parametrize("day", ["2026-10-29", "29.10.2026", "10/29/2026", "Oct 29, 2026", "2026/10/29 9:00"])
@pytest.mark.parametrize("answer", ["vague_attacks: no", "Vague Attacks: False"])
def test_dates_and_answers_as_people_type_them(saved, day, answer):
    text = CLEAN.replace("2026-10-29", day).replace("vague_attacks: no", answer)
    [found] = load_corrections(saved("corrections.yml", text))
    assert (found.subject, found.value, found.day) == ("vague_attacks", "no", date(2026, 10, 29))


def test_one_entry_may_correct_several_things(saved):
    found = load_corrections(saved("corrections.yml", f"{CLEAN}  self_promotion: not found\n"))
    assert {each.subject: each.value for each in found} == {"vague_attacks": "no", "self_promotion": "no"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2026-10-29", "01/02/2026", "more than one date"),
        ("2026-10-29", "October 2026", "more than one date"),
        ("2026-10-29", "2999-01-01", "in the future"),
        ("It cites a source.", "", "reason: missing"),
        ("attacks", "attack", "Did you mean 'vague_attacks'"),
        (": no", ": nope", "Did you mean 'no'"),
        (": no", ":", "corrects nothing"),
        ("https://", "ftp://", "url: .*not a web address"),
    ],
)
def test_a_mistake_is_named(saved, old, new, message):
    with pytest.raises(InputError, match=rf"corrections\.yml, line 1: .*{message}"):
        load_corrections(saved("corrections.yml", CLEAN.replace(old, new)))


@pytest.mark.parametrize(("typed", "value"), [("No flag", "no"), ("red flag", "yes"), ("maybe", "unclear")])
def test_an_answer_may_be_typed_as_the_site_shows_it(saved, typed, value):
    [found] = load_corrections(saved("corrections.yml", CLEAN.replace(": no", f": {typed}")))
    assert found.value == value


def test_a_question_may_go_by_its_name_in_the_downloads(saved):
    [found] = load_corrections(saved("corrections.yml", CLEAN.replace("vague_attacks", "Q4")))
    assert (found.subject, found.value) == ("vague_attacks", "no")
