"""Whole graphs in a form that can be compared, and corpora to build them from."""

import json
from pathlib import Path

from kgbuild.graph.schema import EDGES, NODES
from kgbuild.store.store import open_store

_PEOPLE = ("Ada Orlo", "Bo Lind", "Maria Lopez", "John Carter", "Wei Zhang")
_PLACES = ("Norway", "Peru", "Kenya")


def canonical(rows):
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def stored(graph):
    with open_store(graph.folder) as store:
        tables = (
            "SELECT * FROM names",
            "SELECT id, entity, weight FROM links JOIN facts ON number = fact",
            "SELECT id FROM facts WHERE number IN (SELECT rowid FROM search('visit'))",
        )
        return (
            store.digests(),
            list(store.shared_entities()),
            [sorted(store.select(t)) for t in tables],
        )


def indexed(graph, neo4j=None):
    nodes = (f"MATCH (n:{label}) WHERE n.kind IS NOT NULL RETURN n" for label in NODES)
    edges = (
        f"MATCH (a)-[r:{role}]->(b) WHERE r.role IS NOT NULL RETURN a.id, r, b.id" for role in EDGES
    )
    return [canonical(graph.query(query, neo4j=neo4j)) for query in (*nodes, *edges)]


def article(number, sentences=3):
    return " ".join(
        (
            f"{_PEOPLE[(number + n) % 5]} visited {_PLACES[number * n % 3]} in "
            f"{1900 + n} and sold {number + 2} ships."
        )
        for n in range(sentences)
    )


def write_corpus(folder, count, sentences):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in range(count):
        Path(folder, f"{number:03}.txt").write_text(article(number, sentences))
