import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biasindex.errors import InputError
from biasindex.method import MAX_TEXT_CHARS, SKIP_REASONS
from biasindex.read.document import Heading, Table
from biasindex.read.limits import MAX_PAGE_BYTES
from biasindex.read.page import read_file, read_page
from tests.read.pages import PROSE, article, html, read

ACCENTS = "Café “Bolt” costs €9"


@pytest.mark.parametrize(
    ("text", "declared", "encoding"),
    [
        (ACCENTS, "", "utf-8"),
        (ACCENTS, "", "utf-8-sig"),
        (ACCENTS, "", "utf-16"),
        (ACCENTS, "utf-8", "utf-16"),
        (ACCENTS, "", "windows-1252"),
        (ACCENTS, "iso-8859-1", "windows-1252"),
        ("Привет", "windows-1251", "windows-1251"),
        ("こんにちは", "Shift_JIS", "shift_jis"),
        ("こんにちは", "iso-2022-jp", "iso-2022-jp"),
        (ACCENTS, "iso-8859-1", "utf-8"),
        (ACCENTS, "no-such-thing", "utf-8"),
    ],
)
def test_encodings(text, declared, encoding):
    assert (
        read_page(html(text, f'<meta charset="{declared}">' * bool(declared)).encode(encoding)).markdown
        == text
    )


@pytest.mark.parametrize(("head", "charset"), [('<meta charset="UTF-8">', None), ("", "UTF-8")])
@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\x81"])
def test_a_stray_byte_leaves_the_rest_of_a_utf8_page_alone(head, charset, stray):
    page = html(f"✓ {ACCENTS} a@b", head).encode().replace(b"@", stray)
    assert read_page(page, charset=charset).markdown == f"✓ {ACCENTS} a\ufffdb"


@pytest.mark.parametrize("is_markdown", [False, True])
def test_a_stray_byte_may_stand_anywhere(is_markdown):
    page = "<title>@</title><x@ a@=@><h1 id=@ class=@>Café</h1><img alt=@ src=@><!--@--><form>@</form>"
    assert (
        "Café"
        in read_page(page.encode().replace(b"@", b"\xe9"), markdown=is_markdown, charset="utf-8").markdown
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_the_header(encoding):
    assert read_page(f"# {ACCENTS}".encode(encoding), charset="utf-8").blocks == [Heading(1, ACCENTS)]


def test_the_headers_charset_outranks_the_pages():
    page = html("Привет", '<meta charset="windows-1251">').encode("koi8-r")
    assert read_page(page, charset="koi8-r").markdown == "Привет"


def test_a_codec_that_is_no_web_encoding_is_ignored():
    assert read_page(b"<p>a-aaaa", charset="punycode").markdown == "a-aaaa"
    assert read_page(b'<?xml encoding="punycode"?><p>\x81a-aaaa').markdown == "a-aaaa"


@pytest.mark.parametrize(
    "preamble",
    [
        '<?xml version="1.0"?>\n',
        "<!-- a -->\n<!-- b -->\n",
        "<!--\n" + "- a line of a licence\n" * 200 + "-->\n",
    ],
    ids=["xml", "comments", "long comment"],
)
def test_html_is_told_behind_a_preamble(preamble):
    page = html(
        f"{PROSE}<footer>Imprint</footer>", "<title>Acme</title><style>\n* { margin: 0 }</style>", "de"
    )
    document = read_page((preamble + page).encode())
    assert (document.title, document.lang, document.markdown) == ("Acme", "de", PROSE)


def test_markdown_is_told_behind_a_comment():
    assert read_page(b"<!-- draft -->\n\nAcme *wins*").markdown == "Acme wins"


SKIPPED = {
    "readable": (html(PROSE), None),
    "lang left as a placeholder": (html(PROSE, lang="{{ lang }}"), None),
    "comparisons in a long script": (html(f"<script>a<b {'c ' * 9000}</script>{PROSE}"), None),
    "nested within the limit": (html("<div>" * 390 + PROSE), None),
    "English that says it is German": (html(PROSE, lang="de-DE"), None),
    "by script": (html("Acme и Bolt хранят данные о клиентах. " * 9), "not_english"),
    "template in a formula": (html(f"{PROSE}<math><template x-if=a>"), None),
    "short": (html("Acme beats Bolt."), "too_short"),
    "empty": ("", "too_short"),
    "shell": (html('<nav>Home</nav><div id="root"></div><script src="/a.js"></script>'), "empty_shell"),
    "pdf": ("%PDF-1.7 " + PROSE, "not_a_page"),
    "HTML behind a PDF's mark": ("%PDF-1.7\n" + html(PROSE), None),
    "HTML behind control bytes": ("\x00\x01" * 3000 + html(PROSE), None),
    "HTML behind one control byte": ("\x01" + html(PROSE), None),
    "all hidden until a script runs": (
        html(f"<div hidden>{PROSE}</div><script src=a></script>"),
        "empty_shell",
    ),
    "costly style rules": (
        html("<b class=a>a</b>" * 9000, "<style>" + ".a{display:none}" * 900 + "</style>"),
        "too_large",
    ),
    "data placed again and again": (f"# A\nexport const a = '{'b ' * 5000}'\n\n" + "{a} " * 99, "too_large"),
    "binary": ("\x00\x01\x02" * 99, "not_a_page"),
    "huge": (" " * (MAX_PAGE_BYTES + 1), "too_large"),
    "nested": (html("<div>" * 1000), "too_large"),
    "nested by the hundred thousand": (html("<div>" * 100_000), "too_large"),
    "nested behind false end tags": (html('<div a="</div>">' * 70_000), "too_large"),
    "nested and hidden": (html("<div hidden>a" * 1000), "too_large"),
    "nested tables": (html("<table><tr><th>a<td>" * 500), "too_large"),
    "nested quotations": ("# A\n" + ">" * 500 + PROSE, "too_large"),
    "attributes": (html(f"<p {' '.join(f'a{n}' for n in range(50_000))}>"), "too_large"),
    "unclosed formatting": (
        html("<p>" + "".join(f"<b id={n}>" for n in range(1500)) + "<p>a" * 5000),
        "too_large",
    ),
}


@pytest.mark.parametrize("case", SKIPPED)
def test_skip_reasons(case):
    page, reason = SKIPPED[case]
    assert read_page(page.encode()).skip_reason == reason


@pytest.mark.parametrize(
    "body",
    ["<p>" + "word " * 30_000, "<ul>" + f"<li>{PROSE}" * 600, "<table>" + f"<tr><th>a|b<td>{PROSE}" * 600],
    ids=["paragraph", "list", "table"],
)
def test_a_long_page_is_cut_at_the_limit(body):
    document = read(body)
    assert document.truncated
    assert MAX_TEXT_CHARS - 300 < len(document.markdown) <= MAX_TEXT_CHARS


def test_spans_in_nested_tables_do_not_multiply():
    table = f"<table><tr>{'<th>a' * 50}<tr><td>b<td colspan=49>{{}}</table>"
    nested = "c"
    for _ in range(8):
        nested = table.format(nested)
    assert len(article(nested)) < 20_000


TAGS = "div p b a h2 ul ol li table tr td th main svg Tab".split()
PIECES = [
    *(f"<{slash}{tag}>" for slash in ("", "/") for tag in TAGS),
    *("<td colspan=3>", "<td rowspan=0>", "<td rowspan=-1>", "<ol start=x>", "<br>", "<button>", "<caption>"),
    *('<div role="grid">', '<div role="row">', '<div class="row table">', '<img alt="Bolt">'),
    *("<p></p>", "<!-- -->", "<s>", "<sup>", "<b hidden>", "<td class=invisible>", "<i class=sr-only>",
      "<style>", "p{display:none}", "@media ", "</style>", "<i class=check></i>"),
    *("<A rows={[", "]} />", "{a:", "}", "'", '"', "\n", "\n\n", "| ", "|-|-|\n", "# ", "- ", "---\n", "```"),
    *("✅", "❌", "\ufffc", "\x01", "\x85", " ", " • ", "Acme wins. ", "Bolt", ":x:", "title: "),
]  # fmt: skip


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map("".join).map(str.encode) | st.binary(),
    st.booleans(),
)
def test_any_page_gives_a_sound_document(page, is_markdown):
    document = read_page(page, markdown=is_markdown)
    assert document.skip_reason in (None, *SKIP_REASONS)
    assert all(passage.text and passage.text in document.markdown for passage in document.passages)
    assert document.markdown.replace("\n", "").isprintable() or not page.isascii()
    for block in document.blocks:
        if isinstance(block, Table):
            assert len({len(row) for row in block.rows}) == 1
        else:
            assert block.text.strip()


def test_a_files_name_tells_its_format_and_its_content_tells_gzip(tmp_path):
    for name, expected in (("a.MD.gz", "Acme wins"), ("a.html", "Acme *wins*")):
        (tmp_path / name).write_bytes(gzip.compress(b"Acme *wins*"))
        assert read_file(tmp_path / name).markdown == expected


def test_a_gzip_bomb_stops_at_the_limit(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b" " * 2**20) * 5000)
    assert read_file(tmp_path / "a.gz").skip_reason == "too_large"


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(PROSE.encode())[:40])
    for name, cause in (("cut.gz", "cut short"), ("absent.md", "No such file"), ("", "directory")):
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_file(tmp_path / name)


def test_extract_prints_a_line_for_each_file_and_goes_on_after_a_bad_one(cli, tmp_path):
    (tmp_path / "a.html").write_text(html(PROSE, "<title>Acme</title>"))
    result = cli("extract", "absent.md", "a.html", "--json", cwd=tmp_path)
    bad, good = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert "absent.md" in bad["error"] and bad["error"] in result.stderr
    assert (good["file"], good["title"], good["lang"], good["text"]) == ("a.html", "Acme", "en", PROSE)


def test_extract_says_why_a_page_would_be_skipped(cli, tmp_path):
    (tmp_path / "a.md").write_text("# Acme")
    result = cli("extract", tmp_path / "a.md")
    assert (result.returncode, result.stdout) == (0, "# Acme\n")
    assert "Under 200 characters" in result.stderr
