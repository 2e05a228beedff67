import pytest

from tests.read.pages import PROSE, read

FOREIGN = {
    "de": "Acme und Bolt speichern die Daten kleiner Teams an einem Ort, doch sie kosten nicht gleich viel.",
    "fr": "Acme et Bolt rangent les données des petites équipes au même endroit, mais pas au même prix.",
    "es": "Acme y Bolt guardan los datos de los equipos pequeños en un solo lugar, pero no cuestan lo mismo.",
    "nl": "Acme en Bolt bewaren de gegevens van kleine teams op een plek, maar ze kosten niet evenveel.",
    "no": "Acme og Bolt samler dataene til små team på ett sted, men de koster ikke det samme hver måned.",
    "id": "Acme dan Bolt menyimpan data tim kecil di satu tempat, tetapi harganya tidak sama setiap bulan.",
    "ja": "AcmeとBoltはどちらも小さなチームの顧客情報を一か所にまとめますが、料金は同じではありません。",
    "ru": "Acme и Bolt хранят данные небольших команд в одном месте, но стоят они по-разному.",
}


def paragraphs(text, count):
    return "".join(f"<p>{number}. {text}</p>" for number in range(count))


@pytest.mark.parametrize("language", FOREIGN)
def test_the_text_tells_the_language_whatever_the_page_declares(language):
    page = paragraphs(FOREIGN[language], 12) + "<p>Start your free trial today.</p>"
    assert read(page, lang="en").skip_reason == "not_english"


ENGLISH = {
    "a table": "<table>" + "<tr><td>SSO, SAML, SCIM<td>Zoho Desk<td>Pro 9 EUR<td>✓" * 20 + "</table>",
    "code": paragraphs("const res = await kv.get(ctx, { ttl: 30 }); // sha256 des ecb", 12),
    "terse": paragraphs("Bolt: slow sync, weak search, no offline mode, costly add-ons", 9),
    "filler": paragraphs(
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.", 5
    ),
    "foreign padding": paragraphs(FOREIGN["de"], 20) + paragraphs(PROSE, 5),
    "hidden foreign padding": f"<div hidden>{paragraphs(FOREIGN['de'], 99)}</div>{PROSE}",
}


@pytest.mark.parametrize("case", ENGLISH)
def test_a_page_that_is_not_surely_foreign_is_read(case):
    assert read(ENGLISH[case], lang="de").skip_reason is None


def test_a_declared_language_settles_a_page_without_prose():
    features = "Kostenlose Testversion|Unbegrenzte Benutzer|Schnelle Einrichtung|Deutscher Kundendienst"
    table = "<table>" + "".join(
        f"<tr><td>{name}<td>Nicht enthalten<td>Enthalten" for name in features.split("|")
    )
    assert read(table, lang="de-AT").skip_reason == "not_english"
    assert read(table, lang="en").skip_reason is None
