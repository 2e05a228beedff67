import json

import pytest

from biasindex.errors import InputError
from biasindex.sift import SearchResult, parse_results, read_results
from tests.sift.samples import RESULTS, brave_reply, searxng_reply

EXPECTED = tuple(SearchResult(**result) for result in RESULTS)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RESULTS).encode(),
        json.dumps(brave_reply(RESULTS)).encode("utf-8-sig"),
        json.dumps(searxng_reply(RESULTS), indent=2).encode("utf-16"),
        "\r\n\r\n".join(map(json.dumps, RESULTS)).encode(),
        json.dumps([{key.upper(): value for key, value in result.items()} for result in RESULTS]).encode(),
    ],
    ids=["list", "brave", "searxng", "lines", "capitals"],
)
def test_every_shape_gives_the_same_results(tmp_path, content):
    (tmp_path / "r.json").write_bytes(content)
    assert read_results(tmp_path / "r.json").results == EXPECTED


@pytest.mark.parametrize("reply", [[], {"type": "search"}, {"web": None}, {"web": {}}, {"results": []}])
def test_empty_replies(reply):
    assert parse_results(reply).results == ()


def test_highlighting_goes_and_other_angle_brackets_stay():
    item = {"url": "https://a.example", "title": "<strong>Q&amp;A</strong>: vector<int>", "description": None}
    assert parse_results([item]).results == (SearchResult("https://a.example", "Q&A: vector<int>"),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"hits": []}', "found no search results"),
        ('{"error": {"code": "RATE_LIMITED"}}', "search engine's error"),
        ('{"results": 3}', "not a list"),
        ('[{"title": "A"}]', 'result 1 has no "url"'),
        ('[{"url": "https://a.example", "titel": "A"}]', "Did you mean 'title'"),
        ('[{"url": "https://a.example", "title": ["A"]}]', "is not text"),
        (json.dumps([{"url": "x" * 20_001}]), "over the limit"),
        (json.dumps(["x"] * 10_001), "more than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_named_with_the_cause(tmp_path, text, message):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(InputError, match=f"r.json.*{message}"):
        read_results(tmp_path / "r.json")
