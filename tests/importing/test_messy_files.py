import csv
import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biasindex import method
from biasindex.errors import InputError
from biasindex.importing import read_release
from tests.importing.releases import COLUMNS, MOMENT, csv_text, row

ROWS = [row("a", 5), row("b", 2, current=0), row("c", 0, "bolt.example")]
CLEAN = csv_text(ROWS)
HEADER, BODY = CLEAN.split("\n", 1)
SEMICOLONS = re.sub(r";0\.", ";0,", csv_text(ROWS, delimiter=";"))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("messy") / "pages.csv"

    def tables(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return {name: table.to_pylist() for name, table in read_release(path, None, {})[0].tables().items()}

    return tables


SAME = {
    "semicolons and decimal commas": SEMICOLONS,
    "Excel's separator line": f"sep=;\n{SEMICOLONS}",
    "tabs in UTF-16": csv_text(ROWS, delimiter="\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title and empty rows": f"Our export, October\n\n{HEADER}\n,,,\n{BODY}\n\n",
    "typed header": f"{HEADER.title().replace('_', ' ')}\n{BODY}",
    "other order, extra column": csv_text(ROWS, ["notes", *reversed(COLUMNS)], quoting=csv.QUOTE_ALL),
    "percentages": CLEAN.replace("0.9", "90%"),
    "typed words": CLEAN.replace(method.COMPARISON, "Competitor Comparison").replace('",1,', '",TRUE,'),
    "a row twice": CLEAN + BODY,
    **{day: CLEAN.replace(MOMENT, day) for day in ("29.10.2026", "10/29/2026 6:15", "29 Oct 2026")},
}
REFUSED = {
    "is empty": "",
    "no rows under the header": HEADER,
    "row 4: .* cut short": CLEAN[:-60],
    "row 2: .* quotes": CLEAN.replace('"', ""),
    "no column 'vague_attacks'. Did you mean 'vague_attack'": CLEAN.replace("attacks", "attack"),
    "unknown column 'curent'. Did you mean 'current'": CLEAN.replace("current", "curent"),
    "'url' is there twice": CLEAN.replace("title", "URL"),
    "not plain text": gzip.compress(CLEAN.encode(), mtime=0),
    "save it as UTF-8": CLEAN.encode("utf-16-le"),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_reads_the_same(read, name):
    assert SAME[name] != CLEAN
    assert read(SAME[name]) == read(CLEAN)


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_is_named(read, message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message])


@given(
    title=st.text(st.characters(codec="utf-8", exclude_characters="\0\r")),
    odds=st.lists(st.integers(0, 1000).map(lambda thousandths: thousandths / 1000), min_size=5, max_size=5),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_title_and_probabilities_come_through(read, title, odds, separator, encoding):
    page = row("a", title=f"<{title}>", **dict(zip(method.QUESTION_KEYS, odds, strict=True)))
    tables = read(csv_text([page], delimiter=separator).encode(encoding))
    assert [seen["title"] for seen in tables["observations"]] == [f"<{title}>"]
    assert [tables["verdicts"][0][key] for key in method.QUESTION_KEYS] == odds
