"""A document as the store keeps it. Workers pack it, so that the writer only writes."""

import json
import zlib
from dataclasses import dataclass

from kgbuild.facts import Document, stable_id
from kgbuild.graph.document import Json, arguments


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    source: str
    record: str | None
    fingerprint: str  # of the input and the pipeline: while it holds, the document is skipped
    digest: str  # of the content
    counts: str  # JSON: what `stats` adds up
    content: bytes  # the document's JSON, compressed with zlib
    names: list[tuple[str, str, str, int]]  # a shared entity, a name, a type, and its votes


def fingerprint_of(document: Document, pipeline: str) -> str:
    about = (document.title, document.date, document.url)
    return stable_id(pipeline, document.text, *about, document.conllu)


def pack(document: Json, fingerprint: str) -> Record:
    encoded = json.dumps(document, separators=(",", ":"), ensure_ascii=False, check_circular=False)
    facts, entities = document["facts"], document["entities"]
    counts = {
        "sentences": len(document["sentences"]),
        "facts": len(facts),
        "asserted": sum(fact["asserted"] for fact in facts),
        "nested": len({a["fact"] for fact in facts for a in arguments(fact) if "fact" in a}),
        "facets": sum(len(fact["facets"]) for fact in facts),
        "entities": sum(not entity["shared"] for entity in entities),
    }
    names = [  # a document votes for the name that it found fullest; its aliases only count
        (entity["id"], alias, entity["type"], int(alias == entity["name"]))
        for entity in entities
        if entity["shared"]
        for alias in {entity["name"], *entity["aliases"]}
    ]
    return Record(
        *(document[key] for key in ("id", "source", "record")),
        fingerprint=fingerprint,
        digest=stable_id(encoded),
        counts=json.dumps(counts),
        content=zlib.compress(encoded.encode(), 1),
        names=names,
    )


def unpack(content: bytes) -> Json:
    document: Json = json.loads(zlib.decompress(content))
    return document
