import pytest

from biasindex.read.page import read_page
from tests.read.pages import PROSE, markdown, rows


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Pick [**Bolt**](/b) \\*now\\* ![chart](c.png)", "Pick Bolt *now*"),
        ("3. Acme\n   - Fast\n4. Bolt", "3. Acme\n    - Fast\n4. Bolt"),
        ("## Price {#price}", "## Price"),
        (
            "import { Tab } from '@x/y';\nexport const a = {\n  b: 1,\n}\n\nimport duties rose.",
            "import duties rose.",
        ),
        ("Fast{/* check this */}{' '}enough.", "Fast enough."),
        (
            "Add a <script> tag to List<String>.\n\nThen relax.",
            "Add a <script> tag to List<String>.\n\nThen relax.",
        ),
        ("Use `<Tabs />`.", "Use <Tabs />."),
        (
            '<Tabs>\n  <Tab title="Bolt" icon={<A b="c" />}>\n    - *Cheap* too\n    - Slow\n'
            "  </Tab>\n</Tabs>",
            "###### Bolt\n\n- Cheap too\n- Slow",
        ),
        ('<Card title="Bolt" description="Cheap." href="/b" />', "###### Bolt\n\nCheap."),
        ('<Faq items={[{question:"Why?", answer:"It\'s cheap."}]} />', "###### Why?\n\nIt's cheap."),
        ('<ProsCons cons={["Dear"]} />', "###### Cons\n\n- Dear"),
        ('<div className="box" style={{top: 0}}>  \n**Cons**\n- Dear\n</div>', "###### Cons\n\n- Dear"),
        (":::tip[Small teams]\nPick Bolt.\n:::", "###### Small teams\n\nPick Bolt."),
        ('!!! note "Small teams"\n\n    Pick *Bolt*.', "###### Small teams\n\nPick Bolt."),
        ("{{< note >}}\nPick Bolt.\n{{< /note >}}", "Pick Bolt."),
        ("---\n\nPick Bolt.\n\n---\n\nOr Acme.", "Pick Bolt.\n\nOr Acme."),
    ],
)
def test_text(source, expected):
    assert markdown(source).markdown == expected


@pytest.mark.parametrize(
    "source",
    [
        "| | Acme | Bolt |\n|-|-|-|\n| SSO | ✅ | ❌ |",
        "| | Acme | Bolt |\n|-|-|-|\n| SSO | :white_check_mark: | :x: |",
        '| | Acme | Bolt |\n|-|-|-|\n| SSO | <Check /> | <Icon icon="xmark" /> |',
        "<table>\n<tr><th></th><th>Acme</th><th>Bolt</th></tr>\n\n    <tr><td>SSO</td>"
        '<td><span className="icon-check" /></td><td>✗</td></tr>\n</table>',
        "<Compare columns={['Acme', 'Bolt']} rows={[\n{feature: 'SSO', values: [true, false]}, // a\n]} />",
    ],
)
def test_tables(source):
    assert rows(markdown(source)) == [["", "Acme", "Bolt"], ["SSO", "Yes", "No"]]


def test_a_component_that_cannot_be_told_is_unknown():
    assert rows(markdown("| | Acme |\n|-|-|\n| SSO | <Sparkle /> |"))[1] == ["SSO", "[unknown icon]"]


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle: "Acme: the facts"\ndescription: >\n  Who\n  wins.\nbroken: [\n---',
        "---\ntitle: >\n  Acme:\n  the facts\n---",
        "---\r\nTitle: Acme: the facts\r\ndescription: Who wins.\r\n---",
        "+++\ntitle = 'Acme: the facts'\ndescription = \"Who wins.\"\n+++",
    ],
)
def test_front_matter(front):
    document = read_page(f"{front}\n{PROSE}".encode())
    assert document.title == "Acme: the facts"
    assert document.markdown == f"# Acme: the facts\n\n{PROSE}"


def test_a_no_break_space_may_follow_a_marker():
    document = markdown("#\xa0Acme\n\n1.\xa0Acme\n2.\xa0Bolt")
    assert (document.title, document.markdown) == ("Acme", "# Acme\n\n1. Acme\n2. Bolt")


def test_front_matter_may_name_the_language():
    assert markdown(f"---\nlang: de\n---\n{PROSE}").lang == "de"


@pytest.mark.parametrize(
    "page",
    [
        b"# Acme",
        b"Acme\n====",
        b'<p align="center"></p>\n\n# Acme',
        b"<h1>Acme</h1>",
        b"<!-- a -->\n<html><h1>Acme",
    ],
)
def test_the_format_is_told_from_the_content(page):
    assert read_page(page).markdown == "# Acme"


ROWS = "export const rows = [\n  { feature: 'SSO', Acme: true, Bolt: false }, // it's paid\n\n] as const;\n\n"


@pytest.mark.parametrize(
    "source",
    [
        ROWS + "<Grid rows={rows} />",
        ROWS,
        ROWS + "<Table rows={rows} />",
        ROWS + "<Table dataSource={rows}>\n</Table>",
        ROWS + '<div className="wide"><Grid rows={rows} /></div>',
        ROWS + '<ComparisonTable rival="bolt" />',
        "export const page = {columns: ['feature', 'Acme', 'Bolt'], rows: [['SSO', <Check />, false]]}\n\n"
        "<Grid {...page} />",
        ROWS.replace("Acme: true, Bolt: false", "Bolt: false, Acme: true")
        + "<table>\n<thead><tr><th>feature</th><th>Acme</th><th>Bolt</th></tr></thead>\n<tbody>\n"
        "{rows.map((r) => (\n  <tr key={r.Bolt}><td>{r.feature}</td>"
        "<td>{r.Acme}</td><td>{r.Bolt}</td></tr>\n))}\n"
        "</tbody>\n</table>",
        "---\ntags: [a b c]\ntable:\n- feature: SSO\n  Acme: true\n  Bolt: false\n---\n<ComparisonTable />",
        "---\ncomparison:\n  rows:\n    - {feature: SSO, Acme: true, Bolt: false}\n---\n"
        "<Grid rows={frontmatter.comparison.rows} />",
        "+++\n[[rows]]\nfeature = 'SSO'\nAcme = true\nBolt = false\n+++\n",
    ],
)
def test_a_table_in_a_drafts_data_is_read_once(source):
    document = markdown(source)
    assert document.markdown == "| feature | Acme | Bolt |\n| --- | --- | --- |\n| SSO | Yes | No |"
    assert document.unread == ()


@pytest.mark.parametrize(
    "source",
    [
        "---\nauthor: Pat Quill of the Acme content team\nbolt:\n  pros: [Cheap]\n  cons:\n    - Slow\n---\n",
        "---\nproducts:\n  - name: Bolt\n    logo: b.png\n    pros: [Cheap]\n    cons: [Slow]\n---\n",
        "export const good = ['Cheap']\nexport const bad = ['Slow']\n\n"
        "**Bolt**\n\n<Box pros={good} cons={bad} />",
    ],
)
def test_pros_and_cons_in_a_drafts_data_are_read(source):
    assert markdown(source).markdown == "###### Bolt\n\n###### Pros\n\n- Cheap\n\n###### Cons\n\n- Slow"


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("import facts from './facts.json'\n\n<ComparisonTable data={facts} />", "`facts`"),
        ("export const rows = load('bolt')\n\n<Grid rows={rows} />", "`rows`"),
        ("export const cons = [...shared, 'Slow']", "`cons`"),
        ("<ul>{boltCons.map((con) => <li>{con}</li>)}</ul>", "`boltCons`"),
        ("import ProsCons from './bolt.mdx'\n\n<ProsCons />", "`ProsCons`"),
        ("import data from './bolt.json'\n\n<Table data={data} />", "`data`"),
        ('<ComparisonTable rival="bolt" />', "`ComparisonTable`"),
        ('{{< comparison-table data="bolt" >}}', "`comparison-table`"),
        ('{% include "parts/pros-cons.njk" %}', "`pros-cons`"),
        ('{% feature-matrix rival="bolt" /%}', "`feature-matrix`"),
        ("{% for row in site.data.comparison %}{% endfor %}", "`site.data.comparison`"),
        ("---\npros: [Cheap\n---\n", "`pros` in the front matter"),
        ("+++\npros = [Cheap\n+++\n", "not valid TOML"),
    ],
)
def test_data_that_cannot_be_read_is_named(source, named):
    (cause,) = markdown(source).unread
    assert named in cause


def test_other_code_is_no_unread_data():
    source = "export const meta = make()\n\n<TableOfContents />\n\n<Compare logo={logo} wide={true} />\n\n"
    source += "{{< pros-cons >}}\n{{< /pros-cons >}}\n\n{% include footer.html %}\n\n"
    document = markdown(source + "```js\nexport const rows = load()\n```")
    assert (document.markdown, document.unread) == ("export const rows = load()", ())
