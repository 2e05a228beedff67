import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biasindex.errors import BiasIndexError
from biasindex.project.yaml_lists import editing, read_entries

TYPED = """# Our list
  - Domain: a.example   # the first
    name: "No"

  # About b
  - b.example  # bare
  -
    domain: c.example
    note: |
      Two
      lines
  # The end
"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "list.yml").write_text(TYPED)
    return path


def values(path, **options):
    return [value for _, value in read_entries(path, **options)]


def test_an_edit_keeps_every_comment_and_the_other_entries_lines(path):
    with editing(path) as file:
        file.change(0, {"domain": "z.example", "name": None, "hosts": ["y.example"]})
        file.change(1, {"name": "Bee"}, bare_key="domain")
    assert values(path)[:2] == [
        {"Domain": "z.example", "hosts": ["y.example"]},
        {"domain": "b.example", "name": "Bee"},
    ]
    assert all(said in path.read_text() for said in ("# Our list", "# the first", "# About b", "# bare"))
    assert path.read_text().endswith(TYPED[TYPED.index("  -\n") :])


def test_removing_what_was_appended_gives_the_file_back(path):
    with editing(path) as file:
        file.append({"domain": "d.example"})
    with editing(path) as file:
        file.remove(3)
    assert path.read_text() == TYPED
    with editing(path) as file:
        file.remove(2)
        file.remove(0)
    assert path.read_text() == "# Our list\n# the first\n\n  # About b\n  - b.example  # bare\n  # The end\n"


@pytest.mark.parametrize("text", ["", "# kept", "[]  # kept", "--- [a] # kept", "- a # kept\n...\n", "---\n"])
def test_any_shape_of_list_takes_another_entry(path, text):
    path.write_text(text)
    before = values(path)
    with editing(path) as file:
        file.append("b")
    assert values(path) == [*before, "b"]
    assert ("# kept" in path.read_text()) == ("# kept" in text)


def test_an_edit_keeps_the_files_permissions(path):
    path.chmod(0o660)
    with editing(path) as file:
        file.append("d.example")
    assert path.stat().st_mode & 0o777 == 0o660


def test_an_edit_made_by_hand_meanwhile_is_kept(path):
    with pytest.raises(BiasIndexError, match="saved by something else"), editing(path) as file:
        file.append("d.example")
        path.write_text("- e.example\n")
    assert values(path) == ["e.example"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Row #4 of the table", "Row #4 of the table"),
        ("#1 is alphabetical, and so is # 2  # ask legal", "#1 is alphabetical, and so is # 2"),
        ("See the #pricing section", "See the #pricing section"),
        ("It cites a source. #todo ask legal", "It cites a source."),
        ("It cites a source # ask legal", "It cites a source"),
        ("'Quoted' #4", "Quoted"),
    ],
)
def test_a_hash_in_prose_is_text_and_a_comment_is_not(path, typed, read):
    path.write_text(f"- reason: {typed}\n  url: a #1\n")
    assert values(path, prose=["reason"]) == [{"reason": read, "url": "a"}]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("ab #:-'\"\n\t\x85\u2028\x1b{*~é", min_size=1))
def test_any_text_comes_back_as_it_was_written(tmp_path_factory, text):
    (path := tmp_path_factory.mktemp("list") / "list.yml").write_text(TYPED)
    with editing(path) as file:
        file.append({"reason": text}, "last")
        file.remove(4)
    assert values(path, prose=["reason"])[3:] == [{"reason": text}]
