import json
import subprocess
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import networkx
import pyoxigraph
import pyshacl
import pytest
import rdflib

from kgbuild import KgbuildError, bundled
from kgbuild.export import files
from kgbuild.export.mapping import VOCABULARIES
from tests import servers
from tests.conftest import AWKWARD

PREFIXES = "".join(f"PREFIX {name}: <{iri}> " for name, iri in VOCABULARIES.items())
VISIT = "<urn:kgbuild:predicate/visit>"
REIFIES = {
    "rdf12": f"?f rdf:reifies <<( ?ada {VISIT} ?place )>>",
    "star": f"?f rdf:reifies << ?ada {VISIT} ?place >>",
    "plain": f"?f rdf:subject ?ada ; rdf:predicate {VISIT} ; rdf:object ?place",
}


def check(select, dialect):
    """`select` gives a query's rows as lists of strings."""
    names = '?ada rdfs:label "Ada Orlo" . ?place rdfs:label ?name'
    assert select(f"SELECT DISTINCT ?name {{ ?ada {VISIT} ?place . {names} }}") == [["Norway"]]
    when = "OPTIONAL { ?f kg:facet/kg:dateFrom ?day } BIND (coalesce(?day, '') AS ?from)"
    assert sorted(select(f"SELECT ?name ?from {{ {REIFIES[dialect]} . {names} {when} }}")) == [
        ["Chile", ""],
        ["Norway", "2001-01-01"],
        ["Norway", "2005-01-01"],
        ["Peru", ""],
    ]
    spans = select(
        "SELECT ?text ?start ?end { ?s prov:wasQuotedFrom/kg:path "
        '"corpus/awkward.txt" ; prov:value ?text ; kg:startChar ?start ; kg:endChar ?end }'
    )
    assert len(spans) > 10 and all(
        text == AWKWARD[int(start) : int(end)] for text, start, end in spans
    )


@pytest.mark.parametrize("syntax", ["ttl", "nt", "trig", "nq"])
def test_rdf_12_in_oxigraph(sample, syntax):
    sample.export(f"graph.{syntax}")
    store = pyoxigraph.Store()
    store.load(path=f"graph.{syntax}")
    assert len(list(store.named_graphs())) == (7 if syntax in ("trig", "nq") else 0)
    check(
        lambda q: [
            [t.value for t in row]
            for row in store.query(PREFIXES + q, use_default_graph_as_union=True)
        ],
        "rdf12",
    )


@pytest.mark.parametrize("syntax", ["ttl", "jsonld"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_plain_in_rdflib(sample, syntax):
    sample.export(f"graph.{syntax}", dialect="plain")
    graph = rdflib.Graph().parse(f"graph.{syntax}")
    check(lambda q: [list(map(str, row)) for row in graph.query(PREFIXES + q)], "plain")


@pytest.mark.usefixtures("needs_java")
@pytest.mark.parametrize(("server", "dialect"), [("fuseki", "rdf12"), ("jena2021", "star")])
def test_the_loader_and_jena(sample, server, dialect):
    with servers.fuseki(server, Path.cwd()) as url:

        def select(query):
            request = Request(
                f"{url}/query",
                urlencode({"query": PREFIXES + query}).encode(),
                {"Accept": "application/sparql-results+json"},
            )
            with urlopen(request) as response:
                answer = json.load(response)
            return [
                [row[name]["value"] for name in answer["head"]["vars"]]
                for row in answer["results"]["bindings"]
            ]

        for name in ("graph.ttl", "graph.nq"):
            sample.export(name, dialect=dialect)
            subprocess.run(["sh", "load-sparql.sh", name, f"{url}/data"], check=True)
        check(select, dialect)
        assert select("SELECT (count(*) AS ?n) { GRAPH ?g { ?g a kg:Document } }") == [["7"]]


def test_the_shapes_and_the_ontology_fit_the_data(sample):
    data = sample.to_rdflib()
    shapes, ontology = (
        rdflib.Graph().parse(bundled.folder("schemas") / f"{name}.ttl")
        for name in ("shapes", "ontology")
    )
    conforms, _, report = pyshacl.validate(data, shacl_graph=shapes)
    assert conforms, report
    kg = rdflib.Namespace(VOCABULARIES["kg"])
    assert {term for triple in data for term in triple if term.startswith(kg)} <= set(
        ontology.subjects()
    )
    data.set(
        (next(data.subjects(kg.negated, rdflib.Literal(True))), kg.asserted, rdflib.Literal(True))
    )
    assert not pyshacl.validate(data, shacl_graph=shapes)[0]


def test_graphml_holds_the_networkx_graph(sample):
    sample.export("graph.graphml")
    loaded, direct = networkx.read_graphml("graph.graphml"), sample.to_networkx()
    assert sorted(loaded.edges()) == sorted(direct.edges())
    texts = [
        text.replace("\x01", "\ufffd") for _, text in sorted(direct.nodes(data="text", default=""))
    ]
    assert [text for _, text in sorted(loaded.nodes(data="text", default=""))] == texts
    assert sum(kind == "Fact" for _, kind in direct.nodes(data="kind")) == sample.stats()["facts"]


def test_base(sample):
    sample.export("graph.nt", base="https://example.org/kg")
    assert "<https://example.org/kg/fact/" in Path("graph.nt").read_text(encoding="utf-8")
    with pytest.raises(KgbuildError, match="not an IRI"):
        sample.export("graph.nt", base="no base")


def test_an_export_is_whole_or_absent(sample, monkeypatch):
    def fail(_, file, *__):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    Path("graph.ttl").write_text("old")
    monkeypatch.setattr(files, "write_rdf", fail)
    with pytest.raises(KgbuildError, match="No space"):
        sample.export("graph.ttl")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"graph.ttl": "old"}


def test_an_export_never_replaces_the_corpus(graph):
    Path("in.jsonl").write_text('{"text": "Ada left."}')
    graph.ingest("in.jsonl")
    for target, format_ in (("corpus", "neo4j-csv"), ("in.jsonl", None)):
        with pytest.raises(KgbuildError, match="name another"):
            graph.export(target, format_)
