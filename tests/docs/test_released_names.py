"""What the manual of 0.1.0 told people to rely on. A name leaves these lists with a step in CHANGELOG.md."""

from pkgutil import resolve_name

from tests.docs.test_docs import commands
from tests.site.market import pages

COMMANDS = {
    "init": "--starter",
    "add": "--project",
    "import": "--project --companies --credit --sample",
    "update": "--project --judge --company --dry-run --accept",
    "accept": "--project --discard",
    "build": "--project --out --base-url --no-cards --as-of --held",
    "serve": "--project --port --held",
    "demo": "--serve --port",
    "extract": "--json",
    "check": "--project --url --publisher --product --judge --max-flags --count-unclear --batch --json",
    "benchmark published": "--json",
    "benchmark run": "--project --judge --save --json",
    "sift": "--project --json --verbosity --judge --index --observations",
    "search": "--project --json --verbosity --max-results --country --search-lang --engine --searxng-url",
    "mcp": "--project --judge --index --observations --engine --searxng-url",
}
PYTHON_NAMES = """
    build.build_site bundled.BUNDLED check.Checker.check_all check.apply_gate check.check_page
    check.read_batch errors.BiasIndexError importing.import_release project.Project.open
    project.scaffold.init_project read.page.read_file read.page.read_page sift.SearchResult sift.SiftSettings
    sift.Sifter.annotate sift.Sifter.lookup_company sift.Sifter.search update.update"""
COMPANY_FIELDS = """
    domain company aliases hosts product_names category url summary standing standing_words rank
    companies_ranked fair_player band status red_flags_total red_flags_per_page red_flags_by_question
    percent_flagged_by_question commonest_flag competitor_comparisons_scored pages_checked pages_unread
    pages_not_rechecked pages_corrected partly_discovered answers_total answers_unclear red_flags_at_most
    standing_in_doubt badge ranks_itself_first self_promotion_checked self_promotion_only run_date methodology
    methodology_url questions judges sample credit caveat pages other_pages history attacks
    written_about_by"""
PAGE_FIELDS = """
    url title red_flags unclear answers probabilities evidence rivals id judge model method judged_on
    last_read text_version self_promotion ranking corrections"""
# With those in the content pages that `init` copied into every project.
TEMPLATE_NAMES = """
    site.title site.publisher site.disclosure site.notice site.contact site.base_url totals.pages_scored
    totals.red_flags totals.run_date words.long_date wording.probability_text(method.YES_AT)
    method.QUESTIONS[0].name method.QUESTIONS[0].asks method.QUESTIONS[0].to_clear method.NO_AT
    method.BLOCKS_BEFORE_GIVING_UP method.BOT_NAME method.DOUBT_ONE_IN method.FAIR_FLAGS_PER_PAGE
    method.KEEP_UNCHECKED_DAYS method.MAX_QUOTE_CHARS method.MAX_TEXT_CHARS|commas method.MIN_SCORED_PAGES
    method.MIN_SECONDS_BETWEEN_REQUESTS|counted("second") method.MIN_TEXT_CHARS method.PAGE_TYPE_SURE_AT
    method.RED_FLAGS_PER_PAGE"""


def test_commands_and_options():
    today = {name: {word for each in command.params for word in each.opts} for name, command in commands()}
    for name, options in COMMANDS.items():
        assert set(options.split()) <= today[name], name


def test_python_names():
    for name in PYTHON_NAMES.split():
        assert resolve_name(f"biasindex.{name}")


def test_json_fields(shown):
    company = shown.json("acme.example.json")
    assert set(COMPANY_FIELDS.split()) <= company.keys()
    assert set(PAGE_FIELDS.split()) <= company["pages"][0].keys()


def test_templates_and_their_names(market):
    market.run({"acme.example": pages("Ynnnn")})
    market.write("site/content/names.md", " ".join(f"{{{{ {name} }}}}" for name in TEMPLATE_NAMES.split()))
    market.write("templates/base.html", "{{ root }} {{ path }} {% block main %}{% endblock %}")
    for name, shown in (("home", "companies[0]"), ("companies", "companies[0]"), ("company", "company")):
        block = f"{{% block main %}}{name}: {{{{ {shown}.domain }}}}{{% endblock %}}"
        market.write(f"templates/{name}.html", '{% extends "base.html" %}' + block)
    market.build()
    assert "Comparison Audit" in (market.site / "names/index.html").read_text()
    for path, name in (("", "home"), ("companies/", "companies"), ("acme.example/", "company")):
        assert f"{path} {name}: acme.example" in (market.site / path / "index.html").read_text()
