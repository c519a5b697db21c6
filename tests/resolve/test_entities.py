from pathlib import Path

import pytest

from kgbuild import Graph, KgbuildError, extract
from tests.graphs import indexed, stored

SUBJECTS = {
    "each pronoun has its own antecedent": (
        "Anselm Roake inspected the dam. He filed a report. Bertil Quayne runs the "
        "quarry. He bought a crane.",
        ["Anselm Roake", "Anselm Roake", "Bertil Quayne", "Bertil Quayne"],
    ),
    "I in a quotation": ('"I sold the mill," Maria Lopez said.', ["Maria Lopez", "Maria Lopez"]),
    "empty it": ("Acme Corporation opened a mill. It was raining.", ["Acme Corporation", "It"]),
    "a group is not the name in it": (
        "Critics of Maria Lopez filed a lawsuit.",
        ["Critics of Maria Lopez"],
    ),
}


@pytest.mark.parametrize(("text", "names"), SUBJECTS.values(), ids=SUBJECTS)
def test_subjects(text, names):
    assert [fact.subject.name for fact in extract(text)] == names


def test_documents_meet_at_names_only():
    Path("a.txt").write_text("Maria Lopez visited the U.S. in 2019. Mr Lind sold the company.")
    Path("b.txt").write_text(
        "Critics of Maria Lopez left the United States in 2019. Mr Lind sold the company."
    )
    graph = Graph()
    graph.ingest(".")
    assert [(e.name, e.documents) for e in graph.entities()] == [
        ("Maria Lopez", 2),
        ("United States", 2),
    ]
    assert graph.query("MATCH (a)-[r:RELATED]->(b) RETURN a.name, r.connector, b.name") == [
        {"a.name": "Critics of Maria Lopez", "r.connector": "of", "b.name": "Maria Lopez"}
    ]


def test_aliases_merge_survive_an_ingest_and_can_be_undone(graph, run):
    Path("new.txt").write_text("Ada Orlo visited Kenya.")
    Path("aliases.toml").write_text(
        '[[same]]\nnames = ["Bo Lind", "ada orlo"]\niri = "http://example.org/bo"'
    )
    run("aliases", "aliases.toml")
    graph.ingest("new.txt")
    assert [(e.name, e.documents) for e in graph.find("Ada Orlo")] == [("Bo Lind", 2)]
    assert graph.sparql("SELECT ?iri { ?e owl:sameAs ?iri }") == [{"iri": "http://example.org/bo"}]
    assert "Bo Lind" in run("aliases").stdout
    run("aliases", "--clear")
    fresh = Graph("fresh.kg")
    fresh.ingest("corpus", "new.txt")
    assert (stored(graph), indexed(graph)) == (stored(fresh), indexed(fresh))


def test_aliases_part_names():
    Path("a.txt").write_text("John Paul Carter bought a ship. John Carter sold a mill.")
    Path("aliases.toml").write_text('[[different]]\nnames = ["John Paul Carter", "John Carter"]')
    graph = Graph()
    graph.ingest("a.txt")
    assert len(graph.entities()) == 1
    graph.set_aliases("aliases.toml")
    assert [fact.lemma for fact in graph.about("John Carter")] == ["sell"]
    assert graph.duplicates() == []


@pytest.mark.parametrize(
    "text",
    ["[[same", "[[alike]]", '[[same]]\nnames = "Ada"', '[[same]]\nnames = ["Ada"]\niri = "Q1"'],
)
def test_a_bad_aliases_file_changes_nothing(graph, text):
    Path("bad.toml").write_text(text)
    with pytest.raises(KgbuildError, match=r"bad\.toml"):
        graph.set_aliases("bad.toml")
    assert graph.aliases() == ""


def test_duplicates_are_suggested(run):
    Path("a.txt").write_text("Jonathan Carter bought a ship.")
    Path("b.txt").write_text("Jon Carter sold a mill.")
    run("ingest", ".")
    assert "a shorter form" in run("entities", "--duplicates").stdout
