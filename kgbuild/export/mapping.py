"""Map the graph to RDF. Each fact has an IRI and reifies its triple, which only an asserted
fact also states."""

import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from kgbuild.errors import ExportError
from kgbuild.graph.schema import Row, Rows

DEFAULT_BASE = "urn:kgbuild:"
VOCABULARIES = {
    "kg": "urn:kgbuild:ontology#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "prov": "http://www.w3.org/ns/prov#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_KINDS = ("document", "sentence", "fact", "entity", "predicate")
_SPAN = {"start_char": "kg:startChar", "end_char": "kg:endChar"}
_LITERALS = {  # a row's properties, by label or edge type
    "Document": {
        "source": "kg:path",
        "record": "kg:record",
        "title": "rdfs:label",
        "date": "kg:date",
        "url": "kg:url",
    },
    "Sentence": {"text": "prov:value", **_SPAN},
    "Fact": {"text": "rdfs:label", "predicate": "kg:wording"}
    | {name: f"kg:{name}" for name in ("lemma", "negated", "modality", "cue", "asserted")}
    | {name: f"kg:{name}" for name in ("implied", "confidence", "rule")},
    "Entity": {"name": "rdfs:label", "type": "kg:type"},
    "SUBJECT": {
        "text": "kg:subjectText",
        "start_char": "kg:subjectStart",
        "end_char": "kg:subjectEnd",
    },
    "OBJECT": {"text": "kg:objectText", "start_char": "kg:objectStart", "end_char": "kg:objectEnd"},
    "FACET": {"text": "rdfs:label", "date_from": "kg:dateFrom", "date_to": "kg:dateTo", **_SPAN}
    | {name: f"kg:{name}" for name in ("label", "connector", "confidence", "amount", "unit")},
}
_LINKS = {
    "SUBJECT": "kg:subject",
    "OBJECT": "kg:object",
    "ATTRIBUTED_TO": "kg:attributedTo",
    "COREF": "kg:refersTo",
    "RELATED": "kg:related",
}

Statement = tuple[NamedNode, NamedNode, NamedNode | Literal | Triple]


@cache
def term(name: str) -> NamedNode:
    prefix, _, local = name.partition(":")
    return NamedNode(VOCABULARIES[prefix] + local)


@cache
def _role(label: str) -> NamedNode:
    """Name the property of a facet label: kg:partWhole for PartWhole."""
    word = re.sub(r"[^A-Za-z0-9]", "", label) or "other"
    return term(f"kg:{word[0].lower()}{word[1:]}")


class Mapping:
    """`triple_terms` is false for RDF 1.1, where a fact is an rdf:Statement."""

    def __init__(self, base: str, triple_terms: bool) -> None:
        self._base = base if base.endswith(("/", "#", ":")) else base + "/"
        self._triple_terms = triple_terms
        try:
            NamedNode(self._base + "fact/0")
        except ValueError as error:
            raise ExportError(f"the base {base} is not an IRI: {error}") from None
        self.prefixes = VOCABULARIES | {kind: f"{self._base}{kind}/" for kind in _KINDS}

    def iri(self, label: str, key: str) -> NamedNode:
        return NamedNode(f"{self._base}{label.lower()}/{key}")

    def entity(self, row: Row) -> Iterator[Statement]:
        node = self.iri("entity", row["id"])
        yield from _described(node, "Entity", row)
        for alias in row["aliases"]:
            if alias != row["name"]:
                yield node, term("skos:altLabel"), Literal(alias)
        if row.get("iri"):
            yield node, term("owl:sameAs"), NamedNode(row["iri"])

    def document(self, rows: Rows) -> Iterator[Statement]:
        document = self.iri("document", rows["Document"][0]["id"])
        yield from _described(document, "Document", rows["Document"][0])
        for row in rows["Sentence"]:
            sentence = self.iri("sentence", row["id"])
            yield from _described(sentence, "Sentence", row)
            yield sentence, term("prov:wasQuotedFrom"), document
        for row in rows["Entity"]:
            yield from self.entity(row)
        for edge in rows["RELATED"]:
            yield self.iri("entity", edge["from"]), term(_LINKS["RELATED"]), self._end(edge)
        edges: dict[str, list[Row]] = {}
        for role in ("SUBJECT", "OBJECT", "ATTRIBUTED_TO", "COREF", "FACET"):
            for edge in rows[role]:
                edges.setdefault(edge["from"], []).append(edge)
        for row, states in zip(rows["Fact"], rows["STATES"], strict=True):
            yield from self._fact(
                row, self.iri("sentence", states["from"]), edges.get(row["id"], [])
            )

    def _end(self, edge: Row) -> NamedNode:
        return self.iri(edge["to_label"], edge["to"])

    def _fact(self, row: Row, sentence: NamedNode, edges: list[Row]) -> Iterator[Statement]:
        fact = self.iri("fact", row["id"])
        yield from _described(fact, "Fact", row)
        yield fact, term("prov:wasDerivedFrom"), sentence
        ends: dict[str, NamedNode] = {}
        facets: list[tuple[NamedNode, Row]] = []
        for edge in edges:
            role = edge["role"]
            ends[role] = self._end(edge)
            if role == "FACET":
                facets.append((NamedNode(f"{fact.value}-facet{len(facets) + 1}"), edge))
                yield fact, term("kg:facet"), facets[-1][0]
                yield fact, _role(edge["label"] or "Other"), _period(edge) or ends[role]
            else:
                yield fact, term(_LINKS[role]), ends[role]
                yield from _literals(fact, role, edge)
        triple = (
            ends.get("SUBJECT") or NamedNode(f"{fact.value}-subject"),
            self.iri("predicate", quote(row["lemma"].replace(" ", "_"), safe="")),
            ends.get("OBJECT") or NamedNode(f"{fact.value}-object"),
        )
        if self._triple_terms:
            yield fact, term("rdf:reifies"), Triple(*triple)
        else:
            yield fact, term("rdf:type"), term("rdf:Statement")
            for part, value in zip(("subject", "predicate", "object"), triple, strict=True):
                yield fact, term(f"rdf:{part}"), value
        for facet, edge in facets:
            yield from _described(facet, "FACET", edge)
            yield facet, term("kg:detail"), self._end(edge)
        if row["asserted"]:
            yield triple


def _described(node: NamedNode, table: str, row: Row) -> Iterator[Statement]:
    yield node, term("rdf:type"), term(f"kg:{table.title()}")
    yield from _literals(node, table, row)


def _literals(node: NamedNode, table: str, row: Row) -> Iterator[Statement]:
    for name, predicate in _LITERALS.get(table, {}).items():
        value = row.get(name)
        if value is not None:
            is_date = name.startswith("date")
            yield (
                node,
                term(predicate),
                Literal(value, datatype=term("xsd:date")) if is_date else Literal(value),
            )


def _period(facet: Row) -> Literal | None:
    """Give a facet's dates as one value, where they are a day or a year."""
    start, end = facet["date_from"], facet["date_to"]
    if start and start == end:
        return Literal(start, datatype=term("xsd:date"))
    if start and (start, end) == (f"{start[:4]}-01-01", f"{start[:4]}-12-31"):
        return Literal(start[:4], datatype=term("xsd:gYear"))
    return None
