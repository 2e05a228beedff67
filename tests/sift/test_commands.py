import asyncio
import io
import json
import sys
from types import SimpleNamespace

from mcp import Client, StdioServerParameters
from rich.console import Console

from biasindex.crawl.page_fetcher import FetchedPage
from biasindex.mcp_server import make_server
from biasindex.sift import Sifter, SiftSettings
from biasindex.sift.table import print_table
from tests.remote.pages import comparison
from tests.remote.servers import DecisionsServer
from tests.sift.samples import LIST, RESULTS, brave_reply, searxng_reply, write_site
from tests.sift.services import BRAVE

TIERS = ["vendor_content_marketing", "vendor_primary", "regulated_primary", "ugc"]


def call_all(server, *calls):
    async def session():
        async with Client(server) as client:
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(session())


def test_sift_prints_full_json_when_piped(cli):
    result = cli("sift", "-", stdin=json.dumps(brave_reply(RESULTS)))
    assert result.returncode == 0
    assert [item["quality_vector"]["tier"] for item in json.loads(result.stdout)["results"]] == TIERS


def test_search_prints_its_results_and_exits_1_when_a_look_up_fails(cli, services):
    services.answer(BRAVE, brave_reply(RESULTS))
    env = {"BRAVE_API_KEY": "k", "BRAVE_BASE_URL": services.url}
    env |= {"SAFE_BROWSING_API_KEY": "k", "SAFE_BROWSING_BASE_URL": services.url}
    result = cli("search", "best", "crm", "--max-results", 2, env=env)
    reply = json.loads(result.stdout)
    assert (result.returncode, reply["query"], len(reply["results"])) == (1, "best crm", 2)
    assert "Safety is not known" in result.stderr


def test_the_table_keeps_hostile_text_inert(tmp_path):
    hostile = LIST | {"title": "[link=x]Best[/link] \x1b]0;owned\x07"}
    reply = Sifter(SiftSettings(index=write_site(tmp_path))).annotate([hostile])
    screen = io.StringIO()
    print_table(reply, Console(file=screen, width=160))
    for words in (
        "[link=x]Best[/link]",
        "Red flags on this page: Best at everything, No admitted",
        "A model gave",
        "Safety was not checked",
    ):
        assert words in screen.getvalue()
    assert "\x1b" not in screen.getvalue()


def test_a_real_client_over_stdio_with_no_model_key(services, tmp_path):
    services.answer("/search", searxng_reply(RESULTS))
    env = {"SEARXNG_URL": services.url, "SIFT_INDEX": write_site(tmp_path / "_site")}
    searched, annotated, company, bad = call_all(
        StdioServerParameters(command=sys.executable, args=["-m", "biasindex", "mcp"], env=env),
        ("search_vectorized", {"query": "crm", "profile": "dev", "safety": "strict"}),
        ("annotate_results", {"results": RESULTS, "verbosity": "full"}),
        ("lookup_company", {"domain": "acme.example"}),
        ("annotate_results", {"results": [{"title": "No address"}]}),
    )
    assert [item["quality"]["tier"] for item in searched.structured_content["results"]] == TIERS
    assert annotated.structured_content["results"][0]["index"]["page"]["red_flags"] == 2
    assert company.structured_content["standing"] == "ranked"
    assert bad.is_error
    assert 'has no "url"' in bad.content[0].text


def test_check_page_reads_no_file_and_no_private_address(services, tmp_path):
    page = tmp_path / "secret.html"
    page.write_text("<title>Hidden</title><p>" + "Some words of a page. " * 40)
    services.answer("/page", page.read_bytes())
    addresses = [str(page), page.as_uri(), f"{services.url}/page"]
    replies = call_all(make_server(SiftSettings()), *[("check_page", {"url": url}) for url in addresses])
    assert [reply.is_error for reply in replies] == [True] * 3
    assert "private" in replies[2].content[0].text
    assert services.requests == []


def test_check_page_takes_text_and_fetches_nothing(services, monkeypatch):
    page = {"text": comparison().markdown, "publisher": "Acme"}
    calls = [page, page | {"url": f"{services.url}/page"}, {}]
    with DecisionsServer() as luna:
        luna.use(monkeypatch)
        replies = call_all(make_server(SiftSettings(judge="luna")), *[("check_page", call) for call in calls])
    assert [reply.structured_content["red_flags"] for reply in replies[:2]] == [2, 2]
    assert replies[2].is_error and "text" in replies[2].content[0].text
    assert services.requests == []


def test_check_page_judges_what_the_crawler_fetches(monkeypatch):
    entries = "".join(
        f"<h2>{place}. {name}</h2><p>{name} is a CRM with pipelines, reports and an app for sales teams.</p>"
        for place, name in enumerate(["Acme", "Bolt", "Cog"], 1)
    )

    def fetch(url):
        return FetchedPage(
            f"<title>The 3 best CRMs</title><h1>The 3 best CRMs</h1>{entries}".encode(), url, None
        )

    def fetcher(*settings, allow_private):
        assert not allow_private
        return SimpleNamespace(fetch=fetch)

    monkeypatch.setattr("biasindex.crawl.page_fetcher.PageFetcher", fetcher)
    with DecisionsServer() as luna:
        luna.use(monkeypatch)
        [reply] = call_all(make_server(SiftSettings(judge="luna")), ("check_page", {"url": LIST["url"]}))
    assert reply.structured_content["judge"] == "luna"
    assert reply.structured_content["selfPromotionSignal"]["rankPosition"] == 1
