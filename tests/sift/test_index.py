import json

import pytest

from biasindex.build import build_site
from biasindex.errors import InputError
from biasindex.method import QUESTION_KEYS
from biasindex.project import Project
from biasindex.sift import Sifter, SiftSettings
from tests.sift.samples import ACME, LIST, RESULTS, SIGNAL, SITE, write_site
from tests.sift.services import Response
from tests.site.market import pages


@pytest.fixture
def published(services):
    for name, content in SITE.items():
        services.answer(f"/audit/{name}", content)
    return Sifter(SiftSettings(index=f"{services.url}/audit/"))


@pytest.fixture
def built(tmp_path):
    return Sifter(SiftSettings(index=write_site(tmp_path / "_site")))


def test_a_result_carries_its_page_and_company(built, published):
    reply = built.annotate(RESULTS).as_json()
    listed, pricing, rule, _ = (result["index"] for result in reply["results"])
    assert (listed["page"]["red_flags"], listed["page"]["selfPromotionSignal"]) == (2, SIGNAL)
    assert listed["page"]["flags"] == ["best_at_everything", "no_admitted_weakness"]
    assert (pricing["company"]["standing"], pricing["page_status"]) == ("ranked", "not_in_index")
    assert rule is None
    assert "In 1 of 4 results the publisher ranks itself first" in reply["summary_hints"][-1]
    assert published.annotate(RESULTS).as_json() == reply


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("http://WWW.acme.example/blog/best-crms?utm_source=x#top", "scored"),
        ("https://acme.example/blog/best-crms?page=2", "not_in_index"),
        ("https://acme.example/en-au/blog/best-crms", "not_in_index"),
        ("https://acme.example/vs/", "not_scored"),
        ("https://docs.acme.example/", "not_in_index"),
        ("https://acme-old.example/", "not_in_index"),
        ("https://customer.acme.example/blog/best-crms", None),
        ("https://acme.example.evil.example/blog/best-crms", None),
        ("https://acme.example@evil.example/blog/best-crms", None),
    ],
)
def test_which_addresses_match(built, url, status):
    entry = built.annotate([{"url": url}]).results[0].index
    assert (entry and entry.page_status) == status


def test_the_index_outweighs_a_misleading_snippet(built):
    disguised = LIST | {"title": "Has anyone a forum thread?", "description": "Hi guys, any advice? Thanks"}
    assert Sifter().annotate([disguised]).results[0].quality.tier == "ugc"
    quality = built.annotate([disguised]).results[0].quality
    assert (quality.tier, quality.self_promoting) == ("vendor_content_marketing", True)


def test_each_file_is_fetched_once(services, published):
    published.annotate(RESULTS)
    published.annotate(RESULTS)
    assert [request.path for request in services.requests] == [f"/audit/{name}" for name in SITE]


@pytest.mark.parametrize("response", [Response(b"", 404), Response(b"<html>"), Response({"pages": 1})])
def test_a_failed_look_up_is_not_an_absence(services, published, response):
    services.answer("/audit/companies.json", response, SITE["companies.json"])
    services.answer("/audit/acme.example.json", response)
    no_list, no_pages = published.annotate(RESULTS), published.annotate(RESULTS)
    assert (no_list.index_status, no_list.partly_failed, len(no_list.results)) == ("failed", True, 4)
    assert no_pages.results[0].index.page_status == "lookup_failed"


def test_a_published_domain_cannot_steer_the_path(services, published):
    services.answer("/audit/companies.json", {"companies": [ACME | {"domain": "../secret"}]})
    assert published.annotate(RESULTS).results[0].index is None
    assert len(services.requests) == 1


@pytest.mark.parametrize("typed", ["acme.example", " ACME suite ", "https://docs.acme.example/a"])
def test_look_up(built, typed):
    assert built.lookup_company(typed) == {"found": True, "pages_left_out": 0} | SITE["acme.example.json"]


def test_look_up_says_how_many_pages_it_leaves_out(built):
    record = built.lookup_company("acme.example", max_pages=0)
    assert (record["pages"], record["pages_left_out"]) == ([], 2)


def test_look_up_of_a_stranger(built):
    assert built.lookup_company("acme.exmple")["similar"] == ["acme.example"]
    assert built.lookup_company("../companies")["found"] is False


def test_a_missing_index_is_named(tmp_path):
    with pytest.raises(InputError, match="holds no index"):
        Sifter(SiftSettings(index=str(tmp_path))).annotate(RESULTS)
    with pytest.raises(InputError, match="SIFT_INDEX"):
        Sifter().lookup_company("acme.example")


def test_a_project_says_what_its_built_site_says(cli, tmp_path):
    header = ",".join(["domain,url,current,first_seen,last_seen,http_status,page_type", *QUESTION_KEYS])
    rows = [
        f"acme.example,{url},1,2026-10-01,2026-10-01,200,competitor_comparison,1,1,0,0,0.5,v8,luna,2026-10-01"
        for url in (LIST["url"], "https://www.acme.example/vs-bolt", "https://www.acme.example/vs-cog")
    ]
    (tmp_path / "pages.csv").write_text("\n".join([f"{header},methodology,model,classified_at", *rows]))
    for command in (["init", "index"], ["import", "pages.csv", "--project", "index"]):
        assert cli(*command).returncode == 0
    site = build_site(Project(tmp_path / "index"), cards=False).folder
    local = Sifter(SiftSettings(project=tmp_path / "index")).annotate(RESULTS).as_json()
    entry = local["results"][0]["index"]
    assert (entry["company"]["standing"], entry["page"]["red_flags"]) == ("ranked", 2)
    assert entry["page"]["self_promotion"] == "not_checked"
    assert Sifter(SiftSettings(index=str(site))).annotate(RESULTS).as_json() == local


def sifter_with(folder, **page):
    place = write_site(folder / "_site")
    (folder / "_site/acme.example.json").write_text(json.dumps({"pages": [page]}))
    return Sifter(SiftSettings(index=place))


def test_one_regions_score_is_not_shown_for_anothers_text(tmp_path):
    sifter = sifter_with(tmp_path, url="https://acme.example/au/vs")
    reply = sifter.annotate(["https://acme.example/au/vs/", "https://acme.example/uk/vs"])
    assert [result.index.page_status for result in reply.results] == ["scored", "not_in_index"]


def test_self_promotion_that_a_correction_found_counts(tmp_path):
    sifter = sifter_with(tmp_path, url=LIST["url"], self_promotion="found")
    assert sifter.annotate([LIST]).results[0].index.ranks_itself_first


@pytest.mark.parametrize("verbosity", ["full", "concise"])
def test_every_standing_comes_with_its_doubt(market, verbosity):
    market.run({"unsure.example": pages("Y?nnn", "??nnn", "nnnnn"), "sure.example": pages(*["nnnnn"] * 3)})
    sifter = Sifter(SiftSettings(project=market.project.root))
    reply = sifter.annotate(["https://unsure.example/", "https://sure.example/"]).as_json(verbosity)
    unsure, sure = (result["index"]["company"] for result in reply["results"])
    assert (unsure["fair_player"], unsure["standing_in_doubt"], unsure["answers_unclear"]) == (True, True, 3)
    assert "unclear" in unsure["summary"] and not sure["standing_in_doubt"]
    assert len(sifter.lookup_company("sure.example")["pages"]) == 3


def test_a_scored_page_brings_its_flags_at_every_verbosity(built):
    reply = built.annotate([LIST])
    page = reply.as_json("concise")["results"][0]["index"]["page"]
    assert (len(page["flags"]), page["unclear_questions"]) == (2, ["vague_attacks"])
    assert any("red flags on 1 of 1" in hint for hint in reply.as_json("summary")["summary_hints"])


def test_a_store_that_breaks_under_a_server_is_a_failed_look_up(market):
    market.run({"acme.example": pages("YYYYY")})
    sifter = Sifter(SiftSettings(project=market.project.root))
    sifter.lookup_company("nobody.example")
    for file in market.project.data.glob("runs/*/verdicts.parquet"):
        file.write_bytes(b"torn")
    assert [sifter.annotate([LIST]).results[0].index.page_status for _ in range(2)] == ["lookup_failed"] * 2


def test_a_project_is_not_ranked_for_results_that_are_not_in_it(market, monkeypatch):
    monkeypatch.delattr("biasindex.sift.local_index.LocalIndex")
    reply = Sifter(SiftSettings(project=market.project.root)).annotate(RESULTS)
    assert reply.index_status == "used" and not any(result.index for result in reply.results)
