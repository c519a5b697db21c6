"""One suite for the embedded engine and for a real Neo4j."""

from functools import partial

import pytest

from kgbuild import KgbuildError
from kgbuild.query.named import named_queries
from tests.conftest import AWKWARD


@pytest.fixture(scope="module")
def pushed(sample, neo4j):
    sample.push(neo4j, replace=True)
    return neo4j


@pytest.fixture(params=["embedded", "neo4j"])
def query(request, sample):
    return partial(
        sample.query, neo4j=request.getfixturevalue("pushed") if request.param == "neo4j" else None
    )


@pytest.mark.parametrize("name", named_queries())
def test_a_named_query_gives_the_same_rows_on_both(name, sample, pushed):
    (nested,) = (fact for fact in sample.search("alleged") if fact.lemma == "allege")
    values = {"name": "harbour workers union" if name == "claims" else "VELMONT", "id": nested.id}
    needed = {
        key: values[key]
        for key, default in named_queries()[name].defaults.items()
        if default is None
    }
    assert sample.query(name, needed) == sample.query(name, needed, pushed) != []


def test_facts_nest(query):
    rows = query(
        "MATCH (:Fact {lemma: 'deny'})-[:OBJECT]->(f:Fact) RETURN f.lemma AS lemma, "
        "f.asserted AS asserted"
    )
    assert rows == [{"lemma": "hide", "asserted": False}]


def test_dates_and_amounts_compare(query):
    assert [row["date"] for row in query("events", {"lemmas": "buy,acquire", "from": "2019"})] == [
        "2019-09-02",
        "2020-01-01",
    ]
    assert [row["amount"] for row in query("amounts", unit="$", min=1_000_000)] == [410e6]


def test_text_reads_back_unchanged(query):
    rows = query(
        "MATCH (:Document {source: $file})-[:HAS_SENTENCE]->(s) RETURN s", file="corpus/awkward.txt"
    )
    sentences = [row["s"] for row in rows]
    assert "".join(s["text"] for s in sorted(sentences, key=lambda s: s["start_char"])).replace(
        " ", ""
    ) == AWKWARD.replace("\n\n", "").replace(" ", "")
    assert all(s["text"] == AWKWARD[s["start_char"] : s["end_char"]] for s in sentences)


def test_a_path_is_its_nodes_and_edges(query):
    (row,) = query("MATCH p = (:Fact {lemma: 'deny'})-[:SUBJECT]->() RETURN p")
    assert [step.get("kind") or step["role"] for step in row["p"]] == ["Fact", "SUBJECT", "Entity"]


@pytest.mark.parametrize(
    "text",
    [
        "MATCH (f:Fact) DETACH DELETE f",
        "CREATE (:Fact {id: 'x'})",
        "COPY (MATCH (f) RETURN f) TO 'x.csv'",
        "MATCH (",
        "RETURN $x",
        "facet",
    ],
)
def test_a_wrong_or_writing_query_is_refused(query, sample, text):
    with pytest.raises(KgbuildError):
        query(text)
    assert query("MATCH (f:Fact) RETURN count(f) AS n") == [{"n": sample.stats()["facts"]}]
