import pytest

from biasindex.errors import InputError
from biasindex.project.settings import Settings, load_settings

CLEAN = """\
title = "Café"
contact = "a@b.example"
base_url = "https://i.example/a b"
[judge]
max_dollars = 2.5
"""


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace(" =", "\xa0="),
        CLEAN.replace("base_url", "Base-URL").replace("judge", "JUDGE").replace("2.5", '"2.5"'),
    ],
)
def test_settings_as_people_save_them(saved, content):
    found = load_settings(saved("site.toml", content))
    assert (found.title, found.contact) == ("Café", "mailto:a@b.example")
    assert (found.base_url, found.judge.max_dollars) == ("https://i.example/a%20b/", 2.5)


@pytest.mark.parametrize("content", ["", "\ufeff", 'title = ""\n[judge]\nname = ""'])
def test_blanks_are_defaults_and_log_nothing(saved, caplog, content):
    assert load_settings(saved("site.toml", content)) == Settings()
    assert not caplog.records


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('titel = "A"', "Did you mean 'title'"),
        ('judge = "lunar"', "Did you mean 'luna'"),
        ('[judge]\nbase_url = "https://i.example"', "base_url is in the wrong place. Move it above"),
        ("delay_seconds = 2", r"Move it under \[crawl\]"),
        ("title = A", 'line 1.*key = "value"'),
        ('base_url = "javascript:alert(1)"', "base_url: .*not a web address"),
        ('contact = "javascript:alert(1)"', "contact: .*neither"),
        ("[crawl]\ndelay_seconds = nan", "crawl.delay_seconds"),
        ("title = " + "9" * 5000, "digits"),
        ("a." * 5000 + "a = 1", "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(saved, content, message):
    with pytest.raises(InputError, match=rf"site\.toml: .*{message}"):
        load_settings(saved("site.toml", content))
