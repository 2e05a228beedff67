"""Whatever happens to the desk or beside it, corrections.yml keeps every decision."""

import httpx
import pytest

from biasindex.errors import InputError
from biasindex.project.corrections import corrections_file, load_corrections
from biasindex.review import open_desk
from tests.drills.desk import begun_by_hand, by_hand, desk_process, overrule, reasons
from tests.drills.mutation import mutated
from tests.drills.processes import limit_files
from tests.drills.rounds import rounds
from tests.review.office import Desk


@pytest.fixture
def project(office, tmp_path):
    return begun_by_hand(office, tmp_path)


@pytest.fixture
def desk(project):
    with open_desk(project) as address, Desk(address) as desk:
        yield desk


def test_a_kill_in_the_middle_of_a_save_loses_only_that_decision(office, project, desk, outcomes):
    file = corrections_file(project)
    for number, chance in enumerate(rounds(1, 20)):
        before = file.read_bytes()
        with desk_process(project, env={"DIE_AT_FILE_LIMIT": "1"}) as (process, doomed):
            limit_files(process, chance.randrange(len(before)))
            with pytest.raises(httpx.TransportError):
                overrule(doomed, office, "Lost.")
        assert file.read_bytes() == before
        assert "error" not in overrule(desk, office, f"Saved {number}.")
        assert reasons(project) == ["Row #4", f"Saved {number}."]
        assert not list(project.site.glob(".*")), "The next save clears what the kill left."
        outcomes["left as it was"] += 1


def test_a_hand_edit_between_any_two_steps_stays(office, project, desk, outcomes):
    file, typed, decided = corrections_file(project), ["Row #4"], []
    for number, chance in enumerate(rounds(6, 200)):
        step = chance.choice(("edit", "decide", "decide", "undo") if decided else ("edit", "decide"))
        if step == "edit":
            typed.append(f"Typed {number}.")
            parts = [file.read_text(), by_hand(office.url("acme", 1), typed[-1])]
            file.write_text("".join(chance.sample(parts, 2)), newline=chance.choice(("\n", "\r\n")))
        elif step == "decide":
            decided.append(f"Decided {number}.")
            assert "error" not in overrule(desk, office, decided[-1])
        else:
            decided.pop()
            assert "error" not in desk.post("/undo").json()
        assert sorted(reasons(project)) == sorted(typed + decided[-1:])
        assert file.read_text().count("# Mine") == file.read_text().count("# ask legal") == len(typed)
        outcomes[step] += 1


def test_a_mutated_file_is_named_and_left_alone_or_takes_the_decision(office, project, desk, outcomes):
    file, url = corrections_file(project), office.url("bolt", 1)
    decision = {"url": url, "verdict_key": desk.verdict_of(url), "answers": {"vague_attacks": "yes"}}
    overrule(desk, office, "By the desk.")
    sample = file.read_bytes()
    for chance in rounds(10, 1000):
        file.write_bytes(damaged := mutated(sample, chance))
        try:
            before = [(each.url, each.value, each.reason) for each in load_corrections(project)]
        except InputError:
            assert "corrections.yml" in desk.post("/decide", json=decision).json()["error"]
            assert "corrections.yml" in desk.read().text
            assert file.read_bytes() == damaged
            outcomes["named"] += 1
        else:
            assert "error" not in desk.post("/decide", json=decision).json()
            *kept, added = load_corrections(project)
            assert ([(each.url, each.value, each.reason) for each in kept], added.url) == (before, url)
            outcomes["took the decision"] += 1
    assert outcomes["named"]
