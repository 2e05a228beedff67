import pytest

from biasindex.read.sentences import split_sentences
from tests.read.pages import markdown


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme vs. Bolt is close.", "Is it?", "Yes!", "$9.50 buys v2.1 of Cog.io."],
        ["Some tools, e.g. Bolt, are cheap.", "Dr. Cog of the U.S. Navy agrees."],
        ['They say "it is fast."', "It is not (we tried).", "iBolt is."],
        ["1. Acme is No. 1 at logs etc. and more.", "Bolt is second."],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_passage_knows_the_headings_above_it():
    document = markdown(
        "# Tools\n## Acme\n**Pros**\n- Fast\n\n**Cons**\n- Dear. Big.\n\nIn all, good.\n"
        "## Bolt\nDrawbacks:\n- Slow"
    )
    above = {passage.text: passage.headings for passage in document.passages}
    assert above["Fast"] == ("Tools", "Acme", "Pros")
    assert above["Big."] == ("Tools", "Acme", "Cons")
    assert above["In all, good."] == ("Tools", "Acme")
    assert above["Bolt"] == ("Tools",)
    assert above["Slow"] == ("Tools", "Bolt", "Drawbacks:")


def test_a_cell_knows_its_row_and_column():
    document = markdown("| | Acme | Bolt |\n|-|-|-|\n| SSO | Web \\| phone | ❌ |")
    assert [(passage.text, passage.row, passage.column) for passage in document.passages] == [
        ("Acme", "", ""),
        ("Bolt", "", ""),
        ("SSO", "", ""),
        ("Web", "SSO", "Acme"),
        ("phone", "SSO", "Acme"),
        ("No", "SSO", "Bolt"),
    ]
    assert document.markdown.endswith("| SSO | Web \\| phone | No |")
