"""Bring a copy of the graph up to date with the store, by replacing what differs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from kgbuild.graph.schema import Row, Rows
from kgbuild.store.store import Store


class Replica(Protocol):
    def digests(self, label: str) -> dict[str, str]:
        """Give the digest of each Document, or of each shared Entity."""

    def put_entities(self, new: list[Row], changed: list[Row]) -> None: ...

    def replace_documents(self, stale: list[str], graphs: Iterator[Rows]) -> None:
        """Remove the `stale` documents, with their nodes and edges, and add `graphs`."""

    def delete_entities(self, ids: list[str]) -> None: ...


@dataclass(frozen=True)
class Changes:
    sent: int
    removed: int


def synchronise(store: Store, replica: Replica) -> Changes:
    """The order lets a run that was cut short resume: no edge ever lacks an end."""
    their_entities = replica.digests("Entity")
    new: list[Row] = []
    changed: list[Row] = []
    for entity in store.shared_entities():
        digest = their_entities.pop(entity["id"], None)
        if digest != entity["digest"]:
            (new if digest is None else changed).append(entity)
    replica.put_entities(new, changed)
    ours, theirs = store.digests(), replica.digests("Document")
    missing = {key: digest for key, digest in ours.items() if theirs.get(key) != digest}
    stale = [key for key, digest in theirs.items() if ours.get(key) != digest]
    replica.replace_documents(stale, store.graphs(missing))
    replica.delete_entities(list(their_entities))
    return Changes(len(missing), len(theirs.keys() - ours.keys()))
