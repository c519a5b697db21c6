from pathlib import Path

import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.query import sparql


def test_about_takes_any_case_and_alias(sample):
    assert sample.about("MARIT ellingboe") == sample.about("Marit Ellingboe") != []
    assert [entity.name for entity in sample.find("voskuil")] == ["Petra Voskuil"]
    with pytest.raises(KgbuildError, match="did you mean Marit Ellingboe"):
        sample.about("Marit Elingboe")


def test_what_is_not_asserted_says_so(sample, run):
    facts = sample.about("Ada Orlo")
    assert {fact.asserted for fact in facts} == {True, False}
    assert all(("[not asserted" in str(fact)) != fact.asserted for fact in facts)
    assert all(fact.asserted for fact in sample.about("Ada Orlo", asserted=True))
    assert run("search", "Chile", "according", "-g", sample.folder).stdout.splitlines()[:2] == [
        "[not asserted: say: Bo Lind] Ada Orlo visited Chile, according to Bo Lind",
        "  > Bo Lind said that Ada Orlo visited Chile.",
    ]


def test_search_finds_inflections_and_bears_any_input(sample):
    assert [fact.lemma for fact in sample.search("resigning July")] == ["resign"]
    assert sample.search('NEAR( "x AND * -y: \0') == []


def test_path(sample):
    assert [fact.lemma for fact in sample.path("Tessaly Brune", "Tarn Shipping")] == ["found"]
    assert [fact.lemma for fact in sample.path("Tarn Shipping", "Velmont Energy")] == [
        "acquire",
        "buy",
    ]
    assert sample.path("Ada Orlo", "Tarn Shipping") == []


@pytest.mark.parametrize("budget", [0, 200, 1000])
def test_context_is_cited_and_within_its_budget(sample, budget):
    text = sample.context(["Dunmere Holdings", "Velmont Energy", "Nobody"], max_chars=budget)
    assert len(text) <= budget
    assert not budget or (
        text.startswith("- Dunmere Holdings bought Velmont") and "\n[1] Dunmere buys" in text
    )


def test_sparql_follows_the_store(graph, monkeypatch):
    monkeypatch.setattr(sparql, "IN_MEMORY_FACTS", 0)
    query = "SELECT (count(?d) AS ?n) { ?d a kg:Document }"
    assert graph.sparql(query) == graph.sparql(query) == [{"n": 7}]
    graph.remove("corpus/briefs.csv")
    assert graph.sparql(query) == [{"n": 4}]
    with pytest.raises(KgbuildError, match="not a SPARQL query"):
        graph.sparql("DELETE WHERE { ?s ?p ?o }")


def test_a_denial_is_paired_only_with_what_it_denies():
    Path("case.txt").write_text(
        "Bo Lind alleged that Ada Orlo stole the painting. Maria Lopez claimed that Ada Orlo "
        "forged the letter. Ada Orlo denied that she stole the painting. Ada Orlo denied "
        "the request."
    )
    Graph().ingest("case.txt")
    rows = Graph().query("denials", name="Ada Orlo")
    assert [row["alleged_by"] for row in rows] == ["Bo Lind", None]
