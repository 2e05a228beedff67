import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex.check import PageRequest, read_batch
from biasindex.errors import InputError

LINES = [
    {"id": "p1", "url": "https://acme.example/a", "file": "pages/a.html", "publisher": "Café Acme"},
    {"id": 2, "url": "https://acme.example/b", "products": ["Notewise"]},
]
PLAIN = "\n".join(json.dumps(line, ensure_ascii=False) for line in LINES)


def read(folder, content):
    path = folder / "list.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_batch(path)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("windows-1252"),
        PLAIN.replace("\n", "\r\n\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",\n"),
        f"# Pages to check\n{PLAIN}\n",
        f"```jsonl\n// Pages to check\n{PLAIN}\n```",
        f"Pages to check\n\n{PLAIN}\n",
        PLAIN.replace('"url"', '"URL"').replace('"publisher"', '" Publisher"'),
        PLAIN.replace("https://", ""),
        PLAIN.replace("pages/", "pages\\\\"),
        PLAIN.replace('["Notewise"]', '"Notewise", "publisher": null'),
        json.dumps(LINES, indent=2),
    ],
)
def test_a_list_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content) == [
        PageRequest("p1", "https://acme.example/a", tmp_path / "pages/a.html", "Café Acme"),
        PageRequest(2, "https://acme.example/b", None, "", ("Notewise",)),
    ]


def test_other_fields_are_kept_aside(tmp_path):
    (request,) = read(tmp_path, '{"file": "a.md", "title": "A", "flags": null}')
    assert (request.id, request.extra) == ("a.md", {"title": "A", "flags": None})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"id": "x", "file": "a.md", "publsher": "Acme"}', "Did you mean 'publisher'?"),
        ('{"id": "x"}', 'no "file" or "url"'),
        ('{"id": "x", "url": "javascript:alert(1)"}', "not a web address"),
        ('{"id": "x", "file": "a.md", "products": {"a": 1}}', "products"),
        ('{"id": "x", "file": ', "not a JSON object"),
        ("[" * 100_000, "not a JSON object"),
    ],
    ids=range(6),
)
def test_a_bad_line_spoils_only_itself(tmp_path, line, words):
    *good, bad = read(tmp_path, f"{PLAIN}\n{line}")
    assert [request.problem for request in good] == ["", ""]
    assert "list.jsonl, line 3" in bad.problem
    assert words in bad.problem


@pytest.mark.parametrize("content", ["", "\n\n", "id,url,file\np1,https://acme.example/,a.html"])
def test_a_list_with_no_good_line_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"list\.jsonl"):
        read(tmp_path, content)


VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), st.lists, max_leaves=3)


@given(st.lists(st.dictionaries(st.sampled_from(["id", "url", "file", "products", "x"]), VALUES), max_size=4))
def test_every_line_gets_a_request(tmp_path_factory, rows):
    text = "\n".join([PLAIN, *map(json.dumps, rows)])
    requests = read(tmp_path_factory.getbasetemp(), text)
    assert len(requests) == len(LINES) + len(rows)
    assert all(request.problem or request.file or request.url for request in requests)
