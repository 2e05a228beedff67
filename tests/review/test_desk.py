"""The desk's server, asked as its pages ask it."""

import json
import random
import shutil
from contextlib import ExitStack
from datetime import date

import pytest
from bs4 import BeautifulSoup

from biasindex import method
from biasindex.agreement.measure import measure
from biasindex.company import Company
from biasindex.errors import InputError
from biasindex.project.corrections import corrections_file, load_corrections
from biasindex.read.page import read_file
from biasindex.review import export_labels, open_desk, write_notice
from biasindex.review.edition import edition_of
from biasindex.store.records import CompanyResult
from biasindex.update import accept, cached_document
from tests.review.office import Desk, ScriptedJudge, saying
from tests.site.market import pages


@pytest.fixture
def project(office, tmp_path):
    return office.copy(tmp_path)


@pytest.fixture
def opened():
    with ExitStack() as desks:
        yield lambda project, **options: desks.enter_context(
            Desk(desks.enter_context(open_desk(project, **options)))
        )


def test_the_queue_goes_by_consequence_and_leaves_nothing_out(opened, project):
    desk = opened(project)
    assert desk.queue() == [
        *(("decides", "bolt 0"), ("decides", "bolt 1"), ("new_flag", "new"), ("unclear", "acme 1")),
        *(("page_type", "unsure"), ("self_ranking", "The best planning tools")),
        *(
            ("flag", "acme 0"),
            ("flag", "acme 2"),
            ("other", "acme 3"),
            ("other", "bolt 2"),
            ("other", "lesson"),
        ),
    ]
    assert [title for _, title in desk.queue(company="bolt.example")] == ["bolt 0", "bolt 1", "bolt 2"]
    assert desk.queue(week="2026-11-02") == [("new_flag", "new")]
    assert "Did you mean 'bolt.example'" in desk.read(company="blot.example").text


def test_every_answer_that_alone_would_change_a_standing_is_said_to(market):
    """Each company has a twin for every answer that could be changed, so rank's own SQL says which matter."""
    chance, listed, twins = random.Random(1), {}, {}
    for number in range(16):
        answers = ["".join(chance.choices("Yn?", (2, 9, 1), k=5)) for _ in range(3)]
        listed[domain := f"c{number}.example"] = pages(*answers)
        for at, place, letter in (
            (at, place, letter) for at in range(3) for place in range(5) for letter in "Yn"
        ):
            changed = [
                *answers[:at],
                answers[at][:place] + letter + answers[at][place + 1 :],
                *answers[at + 1 :],
            ]
            listed[twin := f"c{number}-{at}{place}{letter.lower()}.example"] = pages(*changed)
            twins[twin] = domain, f"https://{domain}/vs/{at}", method.QUESTION_KEYS[place]
    with edition_of(market.run(listed).project) as edition:
        standing = {domain: row["standing"] for domain, row in edition.companies.items()}
        why = {
            (row["domain"], row["url"], answer["subject"]): answer["why"]
            for row in edition.index.rows("open_answers")
            for answer in row["open"]
        }
    deciding = {answer for twin, answer in twins.items() if standing[twin] != standing[answer[0]]}
    assert {why[answer] for answer in deciding} == {"decides"}
    assert {why[answer] for answer in twins.values()} > {"decides"}


def test_edits_by_hand_survive_decisions_and_undoing(opened, office, project):
    desk, file = opened(project), corrections_file(project)
    desk.decide(office.url("bolt", 0), answers={"no_honest_exit": "unclear"})
    by_hand = f"# Mine\n- url: {office.url('acme', 0)}  # ask legal\n"
    by_hand += "  q1: no\n  reason: Row #4\n  date: 2026-11-03\n"
    file.write_text(file.read_text() + by_hand)
    assert "Fair player" in desk.decide(office.url("bolt", 0), answers={"no_honest_exit": "no"})["html"]
    assert [made.value for made in load_corrections(project)] == ["no", "no"]
    assert "error" not in desk.post("/undo").json() | desk.post("/undo").json()
    assert file.read_text() == by_hand
    assert "nothing to undo" in desk.post("/undo").json()["error"]


def test_a_passage_chosen_in_the_desk_is_shown_without_waiting_for_an_update(opened, office, project):
    desk, url = opened(project), office.url("bolt", 0)
    quote = desk.read(url=url).select(".passage")[-1]["data-quote"]
    shown = desk.decide(url, answers={"no_honest_exit": "no"}, quote=quote)["html"]
    assert "Chosen by the editor" in BeautifulSoup(shown, "lxml").select_one("#answers").text


def test_a_passage_follows_only_an_answer_that_turns_the_models_round(opened, office, project):
    desk, url = opened(project), office.url("bolt", 0)
    desk.decide(url, answers={"no_honest_exit": "yes"}, quote="Large teams should pick our rival.")
    quotes = []
    for value in ("no", "yes"):
        desk.decide(url, answers={"no_honest_exit": value})
        quotes += [made.quote for made in load_corrections(project)]
    assert quotes == ["Large teams should pick our rival.", ""]


def test_rewording_keeps_a_typed_quote_and_a_held_flag_unseen(opened, office, project):
    desk, url, file = opened(project), office.url("acme", "new"), corrections_file(project)
    desk.decide(url, answers={"no_honest_exit": "no"})
    file.write_text(f"{file.read_text()}  quote: Large teams should pick our rival.\n")
    accept(project)
    desk.decide(url, answers={"no_honest_exit": "no"}, reason="It has one.")
    (made,) = load_corrections(project)
    assert (made.reason, made.before_run) == ("It has one.", 2)
    assert (made.quote, made.is_sealed) == ("Large teams should pick our rival.", False)


def test_undo_after_new_names_takes_back_no_decision(opened, office, project):
    desk = opened(project)
    desk.decide(office.url("bolt", 0), answers={"no_honest_exit": "no"})
    desk.post("/name", json={"domain": "bolt.example", "name": "Blot", "products": ""})
    assert "Names can’t be undone" in desk.post("/undo").json()["error"]
    assert len(load_corrections(project)) == 1
    assert "error" not in desk.post("/undo").json() and not load_corrections(project)


def test_what_is_refused_writes_nothing(opened, office, project):
    desk, url = opened(project), office.url("bolt", 0)
    for decision, cause in (
        ({"verdict_key": "older"}, "changed this page or its answers since"),
        ({"answers": {"vague_attacks": "no"}, "quote": "We never said this."}, "not in the text"),
        ({"answers": {"vague_attacks": "perhaps"}}, "no such value"),
        ({"answers": {"url": "https://other.example/"}}, "must be to one of"),
        ({"answers": {"vague_attacks": "no"}, "reason": "long" * 200}, "at most 600"),
    ):
        assert cause in desk.decide(url, **decision)["error"]
    assert desk.post("/decide", content="not JSON").status_code == 400
    assert desk.post("/undo", headers={"Origin": "https://other.example"}).status_code == 403
    assert desk.get("/", headers={"Host": "other.example"}).status_code == 403
    assert not corrections_file(project).exists()
    corrections_file(project).write_text("- url: [")
    assert "corrections.yml, line" in desk.read().text


def test_text_that_is_not_cached_is_fetched_again_and_a_changed_one_is_said_to_be(opened, office, project):
    shutil.rmtree(project.cache)
    desk, url, routes = opened(project), office.url("bolt", 0), office.sites["bolt"].routes
    assert "not on this computer" in desk.read(url=url).text
    assert "not here to check" in desk.decide(url)["error"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(routes, "/vs/1", saying("bolt 1", "Ynnnn", "We have mended our ways."))
        desk.post("/fetch", json={"url": office.url("bolt", 1)})
        assert "has changed since it was judged" in desk.read(url=office.url("bolt", 1)).text
    desk.post("/fetch", json={"url": url})
    page = desk.read(url=url)
    assert page.select(".passage[data-for]") and not page.select("#fetch")


def test_a_second_judge_puts_its_differences_first_and_is_asked_once(opened, project):
    second = ScriptedJudge("second", {"acme 3": "nnYnn", "acme 0": "YYYY?"})
    desk = opened(project, second_judge=second)
    assert desk.queue()[:3] == [("disputed", "acme 3"), ("disputed", "acme 0"), ("decides", "bolt 0")]
    assert "Second judge: red flag" in desk.read().select_one("[data-why=disputed]").text
    opened(project, second_judge=second)
    assert len(second.titles) == 11
    with pytest.raises(InputError, match="gave these answers itself"):
        opened(project, second_judge=ScriptedJudge())


def test_decisions_export_as_labels_that_the_benchmark_reads(opened, office, project, tmp_path):
    desk = opened(project)
    desk.decide(office.url("bolt", 0), answers={"no_honest_exit": "no"})
    for name, path in (("bolt", 0), ("acme", "lesson"), ("acme", 1)):
        desk.decide(office.url(name, path))
    exported = export_labels(project, tmp_path / "labels")
    assert (exported.pages, exported.unfinished) == (2, 1)
    label = json.loads(exported.path.read_text().splitlines()[-1])
    saved = read_file(exported.path.parent / label["file"])
    assert saved.blocks[1:] == cached_document(project, label["url"]).blocks
    results = {row.key: str(row.result) for row in measure(ScriptedJudge(), exported.path).table.rows}
    assert (results["no_honest_exit"], results["page_type"]) == ("0% (0 of 1)", "100% (2 of 2)")


def test_the_desk_asks_about_names_in_doubt_until_they_are_given(opened, market):
    doubted = CompanyResult(Company(domain="acme.example"), naming="in_doubt", name_guesses=("Notewise",))
    listed = pages("nnnnn", title="Notewise vs Bolt", page_type="third_party_comparison")
    desk = opened(market.run({doubted: listed}).project)
    assert "Names in doubt: 1" in desk.read().text and "Notewise vs Bolt" in desk.read("/names").text
    desk.post("/name", json={"domain": "acme.example", "name": "Acme", "products": "Notewise"})
    assert "No name is in doubt" in desk.read("/names").text


def test_the_letter_has_each_finding_its_quote_its_remedy_and_a_date(project, cli):
    letter = cli("notice", "https://www.acme.example/x", "--answer-by", "2999-03-01", cwd=project.root).stdout
    assert letter.count("Red flag: ") == 13 and letter.count("To clear it: ") == 14
    assert 'Vague criticism: "Our rival is clunky."' in letter and 'table row "Export", Ours: "Yes"' in letter
    assert "intend to publish" in letter and "answer by 1 March 2999" in letter
    with pytest.raises(InputError, match="in the past"):
        write_notice(project, "acme.example", date(2020, 1, 1))
