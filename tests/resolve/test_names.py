import pytest

from kgbuild.resolve.chains import Chains
from kgbuild.resolve.descriptions import described
from kgbuild.resolve.mentions import mentions_of
from kgbuild.resolve.naming import join_names
from tests.trees import trees

MARIT = "Marit/NNP/0/root/person Ellingboe/NNP/1/flat/person"
ANDERS = "Anders/NNP/0/root/person Ellingboe/NNP/1/flat/person"
VELMONT = "Velmont/NNP/2/compound/organisation Energy/NNP/0/root/organisation"
NAMES = {  # sentences, and whether the first and the last are one entity
    "surname": ([MARIT, "Ellingboe/NNP/0/root/person"], True),
    "a surname of two people": ([MARIT, ANDERS, "Ellingboe/NNP/0/root/person"], False),
    "relatives": ([MARIT, ANDERS], False),
    "Mr and Mrs": (
        ["Mr/NNP/2/nmod:desc Lee/NNP/0/root/person", "Mrs/NNP/2/nmod:desc Lee/NNP/0/root/person"],
        False,
    ),
    "a company's first word, however typed": ([VELMONT, "Velmont/NNP/0/root/person"], True),
    "but not its founder": ([VELMONT, "Mr/NNP/2/nmod:desc Velmont/NNP/0/root/person"], False),
    "nor its parent": (["Velmont/NNP/0/root/organisation", VELMONT], False),
    "acronym": ([VELMONT, "VE/NNP/0/root/organisation"], True),
    "a country's usual forms": (
        ["U.S./NNP/0/root/place", "United/NNP/2/compound/place States/NNP/0/root/place"],
        True,
    ),
}
COMPANY = "the/DT/2/det company/NN/0/root/organisation"
DESCRIPTIONS = {
    "one company": ([VELMONT, COMPANY], "Velmont Energy"),
    "two companies": ([f"{VELMONT} and/CC/4/cc Acme/NNP/2/conj/organisation", COMPANY], None),
    "a union is none": (
        ["Dock/NNP/2/compound/organisation Union/NNP/0/root/organisation", COMPANY],
        None,
    ),
    "country": (
        ["Peru/NNP/0/root/place", "Lima/NNP/0/root/place", "the/DT/2/det country/NN/0/root/place"],
        "Peru",
    ),
}


def linked(specs):
    mentions = [m for at, sentence in enumerate(trees(*specs)) for m in mentions_of(sentence, at)]
    chains = Chains(mentions)
    join_names(mentions, chains, lambda _: None)
    return mentions, chains


@pytest.mark.parametrize(("specs", "same"), NAMES.values(), ids=NAMES)
def test_names(specs, same):
    mentions, chains = linked(specs)
    assert (chains[mentions[0]] is chains[mentions[-1]]) == same


@pytest.mark.parametrize(("specs", "name"), DESCRIPTIONS.values(), ids=DESCRIPTIONS)
def test_descriptions(specs, name):
    mentions, chains = linked(specs)
    found = described(len(mentions) - 1, mentions, chains)
    assert (found and found.text) == name
