import pytest

from biasindex.read.document import Document
from biasindex.read.ranking.product_names import NameLikelihood, NameRecognizer


@pytest.mark.parametrize(
    ("phrase", "likelihood"),
    [
        ("Boltly", NameLikelihood.YES),
        ("Slack", NameLikelihood.YES),
        ("Nurse", NameLikelihood.MAYBE),
        ("Pensions", NameLikelihood.MAYBE),
        ("Seamless Automation", NameLikelihood.MAYBE),
        ("Simple streamlined billing", NameLikelihood.NO),
    ],
)
def test_the_rarer_a_word_the_likelier_it_is_a_name(phrase, likelihood):
    assert NameRecognizer(Document("", []), lambda name: False).naming(phrase) is likelihood
