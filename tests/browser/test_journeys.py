"""A buyer's and a vendor's errands, from start to finish."""

import pytest
from playwright.sync_api import expect

from biasindex.company import Company
from biasindex.judge.verdict import Evidence, SelfPromotion
from tests.site.market import Market, Page

FILLER = "<p>" + "Filler that makes the page long. " * 900 + "</p>"
VENDOR_PAGE = f"""<meta charset="utf-8"><p>Offline mode matters. So does Sync.</p>{FILLER}
<p id="sentence">Bolt&rsquo;s built-in reports are deeper, &amp; cheaper.</p>{FILLER}
<table><tr><th></th><th>Acme</th><th>Bolt</th></tr>
<tr id="row"><td>Offline mode</td><td>No</td><td>Yes</td></tr></table>{FILLER}
<table><tr id="icons"><td>Audit log</td>
<td><i class="cross"></i></td><td><i class="tick"></i></td></tr></table>{FILLER}"""
QUOTES = {
    "sentence": Evidence("Bolt’s built-in reports are deeper, & cheaper.", "credit"),
    "row": Evidence("Offline mode | No | Yes", "credit", column="| Acme | Bolt"),
    "icons": Evidence("Audit log | No | Yes", "credit", column="| Acme | Bolt"),
}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Its index is cut into many pieces, as a large one is."""
    many = [
        Page(
            f"/vs/{number}",
            "YYYYn" if number % 50 else "YYYYY",
            f"Acme vs Rival{number}",
            rivals=(f"Rival{number}",),
            promotion=SelfPromotion(("Acme", "B", "C"), 1, "high") if number < 5 else SelfPromotion(),
            final_url="https://www.acme.example/moved/here" if number == 60 else None,
        )
        for number in range(200)
    ]
    named = {
        Company(domain="square-space.example", company="Squarebase", product_names=("SquareJam",)): [],
        Company(domain="clickout.example", company="ClickOut"): [
            Page(
                "/compare?with=bolt",
                title="Café compared",
                evidence={"best_at_everything": tuple(QUOTES.values())},
            )
        ],
        **{Company(domain=f"shop{number}.example", company=f"Shop {number}"): [] for number in range(9)},
    }
    market = Market(tmp_path_factory.mktemp("large"))
    market.run({"acme.example": many, **named}).write("site/static/vendor.html", VENDOR_PAGE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("biasindex.render.search._PAGES_A_PIECE", 10)
        patch.setattr("biasindex.render.search._BYTES_OF_WORDS_A_PIECE", 300)
        patch.setattr("biasindex.render.search._COMPANIES_A_PIECE", 2)
        patch.setattr("biasindex.render.overview._COMPANIES_A_SHEET", 5)
        patch.setattr("biasindex.render.company_pages._SIGNPOSTS_A_SHEET", 30)
        market.build()
    return market


def look_up(page, typed):
    page.goto(page.base)
    page.get_by_label("Look up a company").fill(typed)
    page.keyboard.press("Enter")


def test_a_pasted_address_leads_to_its_own_result_through_a_few_pieces(visit, large):
    page, asked = visit(large.site), []
    page.on("request", lambda request: asked.append(request.url))
    look_up(page, '"http://www.acme.example/vs/177/?utm_source=chat#top",')
    expect(page.locator(".result:target h3")).to_have_text("Acme vs Rival177")
    assert 0 < sum("search/pages/" in url for url in asked) <= 2
    look_up(page, "https://www.acme.example/moved/here")
    expect(page.locator(".result:target h3")).to_have_text("Acme vs Rival60")
    look_up(page, "clickout.example/compare?with=bolt")
    expect(page.locator(".result:target h3")).to_have_text("Café compared")


def test_an_address_that_was_not_checked_says_so(visit, large):
    page = visit(large.site)
    for typed in ("https://acme.example/vs/nobody", "clickout.example/compare?with=cog"):
        look_up(page, typed)
        expect(page.get_by_role("status")).to_contain_text("This page was not checked")
    page.get_by_role("link", name="Ask the five questions yourself").click()
    expect(page.locator("main li")).to_have_count(5)


def test_titles_can_be_searched(visit, large):
    page = visit(large.site)
    look_up(page, "cafe comp")
    expect(page.get_by_role("status")).to_have_text("Found 1 page.")
    look_up(page, "acme vs rival12")
    page.get_by_role("button", name="Show 5 more").click()
    expect(page.locator(".lookup li:visible").filter(has_text="Rival12")).to_have_count(11)
    look_up(page, "acme vs rival123")
    page.get_by_role("link", name="Acme vs Rival123").last.click()
    expect(page.locator(".result:target h3")).to_have_text("Acme vs Rival123")


def test_the_look_up_and_the_filter_find_the_same_company(visit, large):
    page = visit(large.site)
    for typed in (
        "ClickOut, Inc.",
        "ClickOut AI",
        "ClickOut™ Pty. Ltd.",
        "clickout.example/?utm_source=chat",
        "click out",
        "clickout.example,",
        "“https://clickout.example/”",
    ):
        look_up(page, typed)
        expect(page).to_have_url(f"{page.base}clickout.example/")
        page.goto(f"{page.base}companies/")
        page.get_by_label("Company").fill(typed)
        expect(page.locator(".directory tbody tr:visible th a")).to_have_text(["ClickOut"])


def test_enter_opens_no_partial_match_and_the_count_is_true(visit, large):
    page = visit(large.site)
    look_up(page, "Square")
    expect(page.get_by_role("status")).to_have_text("Found 1 company.")
    assert page.url == page.base
    look_up(page, "rebase")
    expect(page.get_by_role("status")).to_have_text("Found 1 company.")
    look_up(page, "shop")
    expect(page.get_by_role("status")).to_have_text("Found 9 companies.")
    page.get_by_role("link", name="All 9 companies").click()
    expect(page.get_by_role("status")).to_have_text("9 of 12 shown")


def test_the_companies_filter_survives_back(visit, large):
    page = visit(large.site, "companies/")
    page.get_by_label("Company").fill("SquareJam")
    page.get_by_role("link", name="Squarebase").click()
    page.go_back()
    expect(page.get_by_role("status")).to_have_text("1 of 12 shown")


def test_the_companies_are_sorted_and_linked_to_across_their_pages(visit, large):
    page = visit(large.site, "companies/#square-space.example")
    expect(page).to_have_url(f"{page.base}companies/3/#square-space.example")
    page.get_by_role("button", name="Company").click()
    expect(page.locator(".directory tbody tr")).to_have_count(12)
    page.locator(".directory tbody a").first.click()
    expect(page).to_have_url(f"{page.base}acme.example/")


def test_every_self_ranking_of_a_company_can_be_reached(visit, large):
    page = visit(large.site, "ranks-itself-first/")
    page.get_by_role("link", name="And on 2 more pages").click()
    expect(page.get_by_role("status")).to_have_text("5 of 200 pages")
    expect(page.locator(".matches li").first).to_be_in_viewport()


def test_a_large_companys_pages_are_filtered_by_rival_question_and_words(visit, large):
    page = visit(large.site, "acme.example/")
    expect(page.locator(".pager")).to_have_count(2)
    page.get_by_label("Flagged for").select_option(label="Uneven scrutiny")
    expect(page.get_by_role("status")).to_have_text("4 of 200 pages")
    page.get_by_label("Words").fill("rival1")
    expect(page.locator(".matches li")).to_have_count(2)
    page.get_by_label("Flagged for").select_option("")
    page.get_by_label("Rival", exact=True).fill("Rival19")
    expect(page.locator(".matches li")).to_have_count(1)
    page.locator(".matches a").click()
    expect(page.locator(".result:target h3")).to_have_text("Acme vs Rival19")
    page.go_back()
    expect(page.get_by_role("status")).to_have_text("1 of 200 pages")


def test_a_link_to_a_result_that_is_gone_says_so(visit, large):
    for path in ("acme.example/2/#p-0123456789", "shop1.example/results/#p-0123456789"):
        expect(visit(large.site, path).get_by_text("That result is gone.")).to_be_visible()


def test_an_alias_keeps_the_path_and_fragment(visit, shown):
    result = shown.json("acme.example.json")["pages"][1]["id"]
    page = visit(shown.site, f"getacme.example/results/#{result}")
    expect(page).to_have_url(f"{page.base}acme.example/#{result}")
    page.goto(f"{page.base}getacme.example/vs/getbolt.example/#main")
    expect(page).to_have_url(f"{page.base}acme.example/vs/bolt.example/#main")
    assert "404" in page.problems.pop()


def test_a_quotes_link_lands_on_its_passage(visit, large):
    page = visit(large.site, "clickout.example/")
    # The vendor's page is served beside the site, so only the address before the fragment is changed.
    page.evaluate("""() => document.querySelectorAll("blockquote a").forEach((link) => {
        link.href = "../vendor.html#" + link.getAttribute("href").split("#")[1]; link.target = "_blank" })""")
    for number, passage in enumerate(QUOTES):
        with page.context.expect_page() as opened:
            page.locator("blockquote a").nth(number).click()
        expect(opened.value.locator(f"#{passage}")).to_be_in_viewport()
