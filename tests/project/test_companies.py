from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from biasindex.company import Company
from biasindex.errors import InputError
from biasindex.project.companies import add_companies, company_at, load_companies

CLEAN = """\
- company: Acmé
  domain: acme.example
  category: crm
  product_names: [Acme, No, 1.10]
  hosts:
    - www.acme.example
  aliases: []
  sitemaps:
  extra_urls: ["https://www.acme.example/switch"]
"""
ACME = Company(
    domain="acme.example",
    company="Acmé",
    category="crm",
    product_names=("Acme", "No", "1.10"),
    hosts=("www.acme.example",),
    extra_urls=("https://www.acme.example/switch",),
)
SAME = {
    "the reference's style": CLEAN,
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "pasted": CLEAN.replace(" ", "\xa0"),
    "typed keys": CLEAN.replace("product_names", "Product Names").replace("domain", "DOMAIN"),
    "an address for a domain": CLEAN.replace(": acme.example", ": https://WWW.Acme.example/pricing"),
    "no brackets": CLEAN.replace("[Acme, No, 1.10]", "Acme, No; 1.10"),
    "one host": CLEAN.replace("\n    - ", " "),
    "comments and empty entries": f"# Ours\n---\n-\n\n{CLEAN}-\n...\n",
    "a mention of a charset": f'# <?xml encoding="utf-16"?> <meta charset="koi8-r">\n{CLEAN}',
}
REFUSED = {
    "line 2: .*Did you mean 'aliases'": "- a.example\n- {domain: b.example, alias: c.example}",
    "domain: missing": "- company: Acme",
    "not a domain name": "- ../x",
    "Is a dash missing": "- domain: a.example\n  domain: b.example",
    "already belongs to a.example": "- a.example\n- {domain: b.example, hosts: [www.a.example]}",
    "write the whole origin": "- {domain: a.example, hosts: ['a.example:8000']}",
    "not a web address": "- {domain: a.example, sitemaps: ['file:///sitemap.xml']}",
    "expected a list": "domain: a.example",
    "line 2: not valid YAML .* Indent with spaces": "- domain: a.example\n\tcompany: A",
    "a YAML alias": "- &a a.example\n- *a",
    "nested over": "[" * 9 + "]" * 9,
}


@pytest.mark.parametrize("name", SAME)
def test_a_list_as_people_save_it(saved, name):
    assert load_companies(saved("companies.yml", SAME[name])) == [ACME]


@pytest.mark.parametrize("message", REFUSED)
def test_a_mistake_is_named(saved, message):
    with pytest.raises(InputError, match=rf"companies\.yml.*{message}"):
        load_companies(saved("companies.yml", REFUSED[message]))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "---\n",
        "[a.example]",
        "- a.example",
        "  - domain: a.example\n  # last",
        "-\n  domain: a.example\n  product_names:\n    - A\n",
        "---\n- a.example\n...\n",
        "- a.example\n---\n",
        '- domain: a.example\n  company: "A\u2028B"\n- c.example\n- d.example\n',
    ],
)
def test_add_keeps_what_is_there_whatever_its_style(saved, text):
    project = saved("companies.yml", f"# Mine\n{text}")
    before = load_companies(project)
    assert add_companies(project, [ACME, ACME]) == [ACME]
    assert load_companies(project) == [*before, ACME]
    assert (project.site / "companies.yml").read_text("utf-8").startswith("# Mine\n")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(codec="utf-8")))
def test_any_name_survives_being_added(saved, name):
    project = saved("companies.yml", "  - a.example\n")
    add_companies(project, [company := Company(domain="b.example", company=name.replace("\xa0", " "))])
    assert load_companies(project)[1:] == [company]


def test_adds_at_the_same_time_lose_nothing(saved):
    project = saved("companies.yml", "")
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: add_companies(project, [company_at(f"a{n}.example")]), range(16)))
    assert len(load_companies(project)) == 16


def test_the_add_command(saved, cli):
    project = saved("companies.yml", CLEAN)
    assert cli("add", "bolt.example", "../x", "--project", project.root).returncode == 2
    assert load_companies(project) == [ACME]
    result = cli("add", "WWW.acme.example", "http://stage.example:8000/", "--project", project.root)
    assert "acme.example is already listed.\nAdded stage.example." in result.stdout
    assert load_companies(project)[1].hosts == ("http://stage.example:8000",)
