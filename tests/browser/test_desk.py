"""The editor's desk, in a browser."""

import json
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from biasindex.build import build_site
from biasindex.project.companies import load_companies
from biasindex.project.corrections import load_corrections
from biasindex.review import open_desk
from tests.site.market import soup

expect.set_options(timeout=20_000)


@pytest.fixture
def project(office, tmp_path):
    return office.copy(tmp_path)


@pytest.fixture
def desk(browser, project):
    problems = []
    with ExitStack() as opened:
        address = opened.enter_context(open_desk(project))
        page = opened.enter_context(browser.new_context(viewport={"width": 1366, "height": 768})).new_page()
        page.base = address
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.goto(address)
        yield page
    assert problems == []


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def arrives(page, heading):
    expect(page.locator("h1")).to_have_text(heading)
    page.wait_for_load_state()


def tab_to(page, selector):
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reached {selector}")


def test_an_editor_goes_from_a_held_run_to_a_reviewed_site_by_keyboard_alone(desk, project):
    standing = desk.locator("#standing")
    expect(standing).to_contain_text("Bolt: Ranked 2nd worst")
    press(desk, "2 n e")
    desk.keyboard.type("large teams")
    press(desk, "Enter r")
    desk.keyboard.type("Sentence #2 sends you to a rival")
    press(desk, "Enter")
    expect(desk.locator(".reason")).to_have_text("Sentence #2 sends you to a rival")
    expect(standing).to_contain_text("Bolt: Fair player")
    expect(desk.locator(".lit")).to_contain_text("Large teams should pick our rival.")

    desk.reload()
    arrives(desk, "bolt 0")

    press(desk, "Enter")
    arrives(desk, "bolt 1")
    press(desk, "z")
    arrives(desk, "bolt 0")
    expect(desk.locator(".answer.settled")).to_have_count(1)
    press(desk, "1 y")
    expect(desk.locator(".answer.settled")).to_have_count(2)

    press(desk, "v")
    arrives(desk, "Bolt")
    tab_to(desk, "textarea")
    desk.keyboard.type("We are glad to be <b>checked</b>.")
    press(desk, "Tab Enter")
    expect(desk.locator("blockquote")).to_contain_text("We are glad to be <b>checked</b>.")
    tab_to(desk, "[href='/accept']")
    press(desk, "Enter")
    arrives(desk, "Accept the held run")
    tab_to(desk, "button.main")
    press(desk, "Enter")
    expect(desk.locator("#said")).to_contain_text("Accepted")

    built = build_site(project, cards=False)
    assert built.warnings == []
    assert json.loads((built.folder / "bolt.example.json").read_bytes())["fair_player"]
    text = " ".join(soup(built.folder / "bolt.example" / "index.html").get_text(" ").split())
    assert "Red flag checked by the editor" in text and "Sentence #2 sends you to a rival" in text
    assert "“Large teams should pick our rival.” Chosen by the editor" in text
    assert "We are glad to be <b>checked</b>." in text
    assert "1 red flag retracted" in (built.folder / "feed.xml").read_text()


def test_page_text_stays_text_and_a_click_on_a_table_row_makes_it_the_evidence(desk, office, project):
    expect(desk.locator("#text")).to_contain_text("<img src=x onerror=window.hit=1>")
    expect(desk.locator("#text img")).to_have_count(0)
    press(desk, "c")
    desk.keyboard.type("acme.example\n")
    arrives(desk, "new")
    press(desk, "ArrowRight")
    arrives(desk, "acme 1")
    press(desk, "5")
    expect(desk.locator(".lit")).to_contain_text("Export")
    press(desk, "Enter")
    expect(desk.locator(".answer[aria-current]")).to_contain_text("Vague attacks")
    desk.locator("tr.passage", has_text="Phone app").click()
    expect(desk.locator("#said")).to_contain_text("Now press y or n")
    press(desk, "n")
    expect(desk.locator("tr.lit")).to_contain_text("Chosen by the editor")
    last = load_corrections(project)[-1]
    assert (last.value, last.quote, last.column) == ("no", "Phone app | No | Yes", "Feature | Ours | Rival")

    press(desk, "6 n")
    expect(desk.locator(".answer.off")).to_have_count(5)
    press(desk, "y")
    expect(desk.locator(".answer.settled")).to_have_count(6)


def test_a_blind_sample_hides_the_model_and_gives_the_methodology_a_figure(desk, project):
    desk.goto(desk.base + "blind")
    assert not any(word in desk.content() for word in ("risk", "data-for", "Ranked", "Model"))
    press(desk, "y y y y y y Enter")
    expect(desk.locator("#queue")).to_contain_text("1 page answered")
    assert {made.blind for made in load_corrections(project)} == {True}
    site = build_site(project, cards=False, held=True).folder
    assert "The editor answered 1 page" in soup(site / "methodology" / "index.html").get_text()


def test_names_are_given_in_the_desk(desk, project):
    desk.goto(desk.base + "company?domain=bolt.example")
    desk.fill("[name=products]", "Bolt, Thunder Board")
    press(desk, "Enter")
    expect(desk.locator("#said")).to_contain_text("Saved")
    assert load_companies(project)[1].product_names == ("Bolt", "Thunder Board")


def test_axe_finds_nothing(browser, desk):
    with browser.new_context(bypass_csp=True) as context:
        page, faults = context.new_page(), []
        for path in ("", "blind", "accept", "company?domain=acme.example"):
            page.goto(desk.base + path)
            faults += [
                (path, each["id"], each["nodes"][0]["html"])
                for each in Axe().run(page).response["violations"]
            ]
    assert faults == []
