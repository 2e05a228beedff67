import pytest

from biasindex.update.names.claims import claimed_in


@pytest.mark.parametrize(
    "claim",
    [
        "That is why we’ve built Notewise.",
        "We're the team behind Notewise.",
        "OUR FLAGSHIP PRODUCT, Notewise, is free.",
        "Notewise is our own app.",
        "1. Notewise (that’s us!)",
        "1. Notewise (ours)",
        "Notewise by ACME",
        "Notewise is a trademark of Acme.",
        "Acme makes Notewise.",
    ],
)
def test_each_way_of_claiming_a_name_is_found_among_other_lines(claim):
    assert claimed_in(f"Bolt is your app.\n{claim}\nCog, by Dyna", "Acme") == {"Notewise"}
