"""A made-up comparison page, and a script's way to point at its passages."""

from biasindex.judge.verdict import Publisher
from biasindex.read.document import Document, Heading, ListItem, Paragraph, Table

ACME = Publisher("acme.example", "Acme", ("Acme",))
CREDIT = "Boltly has better offline maps."
EXIT = "Choose Boltly if your drivers work without a signal."
TAKEN_BACK = "Boltly is fine for small fleets, but Acme does that and more."
VAGUE = "Boltly feels clunky."
SPECIFIC = "Boltly charges $40 a van."


def comparison(*more_blocks):
    blocks = [
        Heading(1, "Acme vs Boltly"),
        Paragraph(f"Both plan delivery routes for vans. {CREDIT} {EXIT} {TAKEN_BACK}"),
        ListItem(VAGUE),
        ListItem(SPECIFIC),
        Table([["Feature", "Acme", "Boltly"], ["Fuel cards", "Not yet", "Yes"]]),
    ]
    return Document("Acme vs Boltly", [*blocks, *more_blocks])


def number_of(text, document):
    return str(1 + [passage.text for passage in document.passages].index(text))


def quoting(document, **texts):
    """Script entries that choose a passage for each kind of evidence named, and none for the rest."""
    kinds = ("credit", "exit", "admission", "taken_back", "vague", "specific")
    return {f"{kind}_1": number_of(texts[kind], document) if kind in texts else "none" for kind in kinds}
