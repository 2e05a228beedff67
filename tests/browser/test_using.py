import pytest
from playwright.sync_api import expect

from tests.site.market import pages


def names(page):
    return page.locator(".directory tbody tr:visible th a").all_inner_texts()


@pytest.mark.parametrize(
    "typed",
    [
        "bolt",
        "BOLT.example",
        "getbolt.example",
        "Bolt Inbox",
        "https://www.bolt.example/",
        "blog.bolt.example",
    ],
)
def test_look_up_by_name_domain_alias_or_address(visit, shown, typed):
    page = visit(shown.site)
    page.get_by_label("Look up a company").fill(typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{page.base}bolt.example/")


@pytest.mark.parametrize("typed", ["nobody", "https://review.example/acme", "acme.example.evil.example"])
def test_look_up_does_not_guess(visit, shown, typed):
    page = visit(shown.site)
    page.get_by_label("Look up a company").fill(typed)
    expect(page.get_by_role("status")).to_contain_text("Not in this index")


def test_look_up_works_by_keyboard(visit, shown):
    page = visit(shown.site)
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to content")).to_be_in_viewport()
    for key in ("Enter", "Tab", "c", "o"):
        page.keyboard.press(key)
    expect(page.locator(".lookup li")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Cog")


def test_sorting_keeps_companies_without_a_score_last(visit, shown):
    page = visit(shown.site, "companies/")
    page.get_by_role("button", name="Per page").click()
    assert names(page)[:3] == ["Echo", "Acme", "Dyno"] and set(names(page)[-2:]) == {"Gate", "Husk"}
    page.keyboard.press("Enter")
    assert names(page)[:2] == ["Fern", "Bolt"] and set(names(page)[-2:]) == {"Gate", "Husk"}
    page.get_by_role("button", name="Company").click()
    assert names(page) == sorted(names(page))


def test_filtering_by_category_and_name(visit, shown):
    page = visit(shown.site, "companies/")
    page.get_by_label("Category").select_option("help-desk")
    assert sorted(names(page)) == ["Echo", "Fern", "Gate", "Husk"]
    assert names(visit(shown.site, "companies/?q=getcog.example")) == ["Cog"]


def test_it_reads_without_javascript_and_aliases_redirect(visit, shown):
    page = visit(shown.site, java_script_enabled=False)
    expect(page.locator(".board tbody th a")).to_have_text(["Acme", "Dyno"])
    page.get_by_role("button", name="Find").click()
    expect(page.locator(".directory tbody tr")).to_have_count(8)
    page.goto(f"{page.base}getacme.example/")
    expect(page.get_by_text("Bolt feels clunky and dated.")).to_be_visible()


def test_a_link_to_a_result_follows_it_to_another_page(visit, market):
    market.run({"acme.example": pages("nnnnn")}).build()
    link = market.soup("acme.example").find("a", string="Link to this result")["href"]
    market.run({"acme.example": pages("nnnnn", *["YYYYY"] * 150)}).build()
    page = visit(market.site, f"acme.example/{link}")
    expect(page.locator(".result:target h3")).to_have_text("acme.example/vs/0")
    assert "/acme.example/#" not in page.url


def test_hostile_text_runs_nothing_even_without_the_policy(visit, hostile):
    page = visit(hostile.site, bypass_csp=True)
    page.get_by_label("Look up a company").fill("evil")
    expect(page.locator(".lookup li").first).to_contain_text("<script>")
    assert page.evaluate("window.hit") is None
    for path in ("evil.example/", "companies/", "changes/", "evil.example/vs/fair.example/", "fair.example/"):
        page.goto(page.base + path)
        assert page.evaluate("window.hit") is None


def test_the_policy_stops_an_inline_script(visit, shown):
    page = visit(shown.site)
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.hit = 1'}))"
    )
    assert page.evaluate("window.hit") is None
    page.wait_for_timeout(100)
    assert "Content Security Policy" in page.problems.pop()
