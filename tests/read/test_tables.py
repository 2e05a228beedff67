import pytest

from tests.read.pages import article, read, rows

UNKNOWN = "[unknown icon]"
TICK, CROSS = '<i class="icon-check"></i>', '<i class="icon-x"></i>'


def cell(content):
    return rows(read(f"<table><tr><th>Feature<th>Acme<tr><td>SSO<td>{content}</table>"))[1][1]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<img alt="Yes" src="a.png">', "Yes"),
        ('<svg class="heroicon-o-x-mark"></svg>', "No"),
        ('<i class="glyphicon glyphicon-ok"></i>', "Yes"),
        ('<span class="cross"></span> Offline', "No: Offline"),
        ("👎", "No"),
        ("<!-- -->", ""),
        ("<!-- -->✓", "Yes"),
        ("✅*", "Yes*"),
        ('<img alt="Included in Pro">', "Yes"),
        ('<img alt="Not included" src="/check.svg">', "No"),
        ('<img alt="icon" src="/i/64f1a2b3c4d5e6f7_green-tick.svg?v=2">', "Yes"),
        ('<img src="/_next/image?url=%2Ficons%2Fcross.png&w=64">', "No"),
        ('<img src="/check/uncheck.svg">', "No"),
        ('<img src="/not-available.svg">', "No"),
        ('<svg aria-label="Supported"><path/></svg>', "Yes"),
        ("<svg><title>Unavailable</title></svg>", "No"),
        ('<svg><use xlink:href="/sprite.svg#icon-close"/></svg>', "No"),
        ('<svg class="lucide lucide-check-circle h-4"></svg>', "Yes"),
        ('<svg class="lucide lucide-x-circle"></svg>', "No"),
        ('<i class="fa fa-check fa-2x"></i>', "Yes"),
        ('<span class="material-icons">close</span>', "No"),
        ('<span class="tick"></span>', "Yes"),
        ('<div class="Table_checkIcon__a1"><svg></svg></div>', "Yes"),
        ('<a href="/sso"><img alt="Yes"></a>', "Yes"),
        ('<span aria-label="No"><i class="fa fa-check"></i></span>', "No"),
        ('<svg></svg><span class="sr-only">Not included</span>', "Not included"),
        (f'{TICK}<span class="sr-only">Included</span>', "Yes"),
        ('<img src="data:," data-lazy="/cross.png">', "No"),
        ('<img src="/blank.gif" data-srcset="/tick.png 1x, /tick@2x.png 2x">', "Yes"),
        (f'<span class="w-condition-invisible">{TICK}</span>{CROSS}', "No"),
        ('<img src="/tick.svg" style="visibility:hidden">', ""),
        ('<img src="/tick.svg" class="lazyload" style="opacity:0">', "Yes"),
        ("<span hidden>0005</span>$5", "$5"),
        ('✓<span class="sr-only">No</span>', "Yes"),
        ("✓<sup>2</sup>", "Yes^2"),
        ("<s>Included</s>", "No"),
        ("<s>$20</s>$8", "$8"),
        ("✔️", "Yes"),
        ("❌", "No"),
        ("×", "No"),
        ("2 × faster", "2 × faster"),
        ("✅ Yes", "Yes"),
        (f"{TICK} Up to 5", "Yes: Up to 5"),
        ("❌ No free plan", "No free plan"),
        ("✅ Web ❌ Phone", "✓ Web ✗ Phone"),
        ('$9 <svg class="info"></svg>', "$9"),
        ("<svg><path d='M0 0'/></svg>", UNKNOWN),
        ('<img src="/shield-check.svg">', UNKNOWN),
        ('<img src="/check-grey.svg">', UNKNOWN),
        ('<img src="/no-image.png">', UNKNOWN),
        ('<i class="fa fa-check disabled"></i>', UNKNOWN),
        ('<span class="excluded"><i class="fa fa-check"></i></span>', UNKNOWN),
        ('<img alt="Partially supported" src="/check.svg">', "[unknown icon: Partially supported]"),
        ("", ""),
        ("Web<br>Phone", "Web Phone"),
        ("<ul><li>Web<li>Phone</ul>", "Web • Phone"),
    ],
)
def test_cells(content, expected):
    assert cell(content) == expected


def test_a_logo_names_its_column():
    assert rows(read('<table><tr><th><th><img alt="Bolt logo"><tr><td>SSO<td>$9</table>'))[0] == ["", "Bolt"]


def test_a_cross_before_a_drawback_is_only_a_bullet():
    table = "<table><tr><th>Tool<th>Cons<tr><td>Bolt<td>❌ Slow</table>"
    assert rows(read(table))[1] == ["Bolt", "✗ Slow"]


def test_spans():
    table = """<table><caption>Plans</caption>
        <tr><th rowspan=2>Feature<th colspan=2>Acme<th rowspan=2>Bolt <tr><th>Free<th>Pro
        <tr><td colspan=999999999>Security <tr><td>SSO<td colspan=2>None<td rowspan=99999>Paid
        <tr><td>Logs<td><td>Full</table>"""
    assert article(table).startswith("Plans\n\n| Feature |")
    assert rows(read(table)) == [
        ["Feature", "Acme Free", "Acme Pro", "Bolt"],
        ["Security", "", "", ""],
        ["SSO", "None", "None", "Paid"],
        ["Logs", "", "Full", "Paid"],
    ]


def test_a_title_or_a_row_of_values_is_no_header():
    assert rows(read("<table><tr><td colspan=2>Plans<tr><td>A<td>B<tr><td>1<td>2</table>"))[0] == ["A", "B"]
    assert rows(read("<table><tr><td>SSO<td>✓<tr><td>Logs<td>✗</table>"))[:2] == [["", ""], ["SSO", "Yes"]]


def test_rows_in_tables_of_their_own_are_joined():
    tables = "<table><tr><th>Tool<th>Price</table><table><tr><td>Bolt<td>$9</table>"
    assert rows(read(tables)) == [["Tool", "Price"], ["Bolt", "$9"]]


def test_boxes_side_by_side_stay_lists():
    boxes = "<table><tr><td><b>Pros</b><ul><li>Fast</ul><td><b>Cons</b><ul><li>Dear</ul></table>"
    assert article(boxes) == "###### Pros\n\n- Fast\n\n###### Cons\n\n- Dear"


def divs(grid, row="<div>{}</div>", cell="<div>{}</div>"):
    return "".join(row.format("".join(cell.format(text) for text in texts)) for texts in grid)


ICONS = [["", "Acme", "Bolt"], ["SSO", TICK, CROSS], ["Logs", CROSS, TICK]]
WORDS = [["", "Acme", "Bolt"], ["SSO", "Yes", "No"], ["Logs", "No", "Yes"]]


@pytest.mark.parametrize(
    "grid",
    [
        '<div role="grid"><div role="rowgroup">{}</div></div>'.format(
            divs(ICONS, '<div role="row">{}</div>', '<span role="gridcell">{}</span>')
        ),
        f"<div>{divs(ICONS)}</div>",
        f"<div>{divs(ICONS[:1])}<div>{divs(ICONS[1:])}</div></div>",
        f'<div class="grid grid-cols-3">{divs(ICONS, "{}")}</div>',
        "<div>{}</div>".format(
            "".join(f"<div><p>{label}</p>{divs([values])}</div>" for label, *values in ICONS)
        ),
        "<div>{}</div>".format(
            "".join(
                f"<div><p>{label}</p>" + divs([values], '<div class="grid grid-cols-2">{}</div>') + "</div>"
                for label, *values in WORDS
            )
        ),
        '<div class="compare-table">{}</div>'.format(divs(WORDS, '<div class="row">{}</div>')),
    ],
)
def test_grids(grid):
    assert rows(read(grid)) == WORDS


def test_an_aria_cell_stands_in_the_column_that_it_states():
    header = "".join(f'<b role="columnheader">{name}</b>' for name in ("Feature", "Acme", "Bolt"))
    row = '<b role="rowheader">SSO</b><b role="cell" aria-colindex="3">✓</b>'
    grid = f'<div role="table"><div role="row">{header}</div><div role="row">{row}</div></div>'
    assert rows(read(grid))[1] == ["SSO", "", "Yes"]


def test_cards_with_icons_are_no_table():
    cards = divs([["<svg></svg>", f"<h3>{name}</h3>", "Good."] for name in ("Fast", "Safe", "Small")])
    assert article(f"<div>{cards}</div>").startswith("### Fast\n\nGood.")
