from datetime import date

import pytest

from kgbuild.label.amounts import amount
from kgbuild.label.dates import bounds, period
from tests.trees import tree

TUESDAY = date(2019, 3, 12)
PERIODS = [
    ("2019", "past", "2019-01-01 2019-12-31"),
    ("February 2020", "past", "2020-02-01 2020-02-29"),
    ("the 1990s", "past", "1990-01-01 1999-12-31"),
    ("Monday, July 20, 2009", "past", "2009-07-20 2009-07-20"),
    ("May to June 2018", "past", "2018-05-01 2018-06-30"),
    ("yesterday morning", "past", "2019-03-11 2019-03-11"),
    ("Friday", "past", "2019-03-08 2019-03-08"),
    ("Friday", "future", "2019-03-15 2019-03-15"),
    ("June", "past", "2018-06-01 2018-06-30"),
    ("last year", "past", "2018-01-01 2018-12-31"),
    ("two days ago", "past", "2019-03-10 2019-03-10"),
    ("30 February 2019", "past", ""),
    ("01/02/2024", "past", ""),
    ("the war", "past", ""),
]
AMOUNTS = {
    "$/$/0/root 1.5/CD/3/compound million/CD/1/nummod": (1_500_000, "$"),
    "four/CD/2/nummod percent/NN/0/root": (4, "%"),
    "1,200/CD/2/nummod miles:mile/NNS/0/root": (1200, "mile"),
    "many/JJ/2/amod miles:mile/NNS/0/root": None,
}


@pytest.mark.parametrize(("words", "tense", "expected"), PERIODS)
def test_period(words, tense, expected):
    assert " ".join(map(str, period(words, TUESDAY, tense) or ())) == expected


@pytest.mark.parametrize("words", ["yesterday", "Friday", "June", "last year"])
def test_a_relative_time_needs_the_documents_date(words):
    assert period(words, None, "past") is None


def test_a_connector_opens_one_end():
    year = date(2015, 1, 1), date(2015, 12, 31)
    assert bounds("since", year, False) == (year[0], None)
    assert bounds("before", year, False) == (None, date(2014, 12, 31))


@pytest.mark.parametrize(("spec", "expected"), AMOUNTS.items())
def test_amount(spec, expected):
    words = tree(spec).words
    assert amount(words, next(word for word in words if word.parent is None)) == expected
