"""A document as the store keeps it. Workers pack it, so that the writer only writes."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b

import orjson

from kgbuild.facts import Document, stable_id
from kgbuild.graph.document import Json, arguments
from kgbuild.names import name_key
from kgbuild.resolve.aliases import Aliases

Columns = tuple[object, ...]

_WEIGHTS = {"subject": 1.0, "object": 0.9, "facet": 0.7, "speaker": 0.6}


@dataclass(frozen=True, slots=True)
class Record:
    """`content` is as extracted. The fields after it are derived, with the aliases applied."""

    id: str
    source: str
    record: str | None
    fingerprint: str  # of the input and the pipeline: while it holds, the document is skipped
    content: bytes  # the document's JSON, compressed with zlib
    digest: str
    counts: str  # JSON: what `stats` adds up
    names: list[Columns]  # these three are rows of the tables of the same names
    facts: list[Columns]
    links: list[tuple[int, str, float, bool]]  # each starts with its fact's place in `facts`


def fingerprint_of(document: Document, pipeline: str) -> str:
    about = (document.title, document.date, document.url)
    return stable_id(pipeline, document.text, *about, document.conllu)


def pack(document: Json, fingerprint: str, aliases: Aliases) -> Record:
    """This leaves `document` corrected by the aliases."""
    extracted = orjson.dumps(document)
    corrected = orjson.dumps(aliases.apply(document)) if aliases != Aliases() else extracted
    entities = {entity["id"]: entity for entity in document["entities"]}
    named = {mention["entity"] for mention in document["mentions"] if mention["name"]}
    listed = {
        key: e
        for key, e in entities.items()
        if e["shared"] or (key in named and e["name"][0].isupper())
    }
    links = [
        (at, key, weight, listed[key]["type"] == "concept")
        for at, fact in enumerate(document["facts"])
        for key, weight in _weights(fact, entities).items()
        if key in listed
    ]
    return Record(
        document["id"],
        document["source"],
        document["record"],
        fingerprint,
        zlib.compress(extracted, 1),
        blake2b(corrected, digest_size=10).hexdigest(),
        json.dumps(_counts(document)),
        list(_names(listed, Counter(link[1] for link in links))),
        [_fact_row(fact, entities) for fact in document["facts"]],
        links,
    )


def unpack(content: bytes) -> Json:
    # orjson is faster, but reserves twelve times its input, which for a book is gigabytes.
    load = orjson.loads if len(content) < 1 << 20 else json.loads
    document: Json = load(zlib.decompress(content))
    return document


def _counts(document: Json) -> dict[str, int]:
    facts = document["facts"]
    return {
        "sentences": len(document["sentences"]),
        "facts": len(facts),
        "asserted": sum(fact["asserted"] for fact in facts),
        "nested": len({a["fact"] for fact in facts for a in arguments(fact) if "fact" in a}),
        "facets": sum(len(fact["facets"]) for fact in facts),
        "entities": sum(not entity["shared"] for entity in document["entities"]),
    }


def _names(entities: dict[str, Json], facts: Counter[str]) -> Iterator[Columns]:
    """A document votes for the name that it found fullest. Its other names are only aliases."""
    for key, entity in entities.items():
        for name, votes in (dict.fromkeys(entity["aliases"], 0) | {entity["name"]: 1}).items():
            yield (
                key,
                name,
                name_key(name),
                entity["type"],
                entity["shared"],
                votes,
                votes * facts[key],
            )


def _fact_row(fact: Json, entities: dict[str, Json]) -> Columns:
    meant = (entities[part["entity"]]["name"] for part in arguments(fact) if "entity" in part)
    extra = (words for words in (fact["predicate"]["lemma"], *meant) if words not in fact["text"])
    facets = fact["facets"]
    days = [day for facet in facets for day in (facet["date_from"], facet["date_to"]) if day]
    return (
        fact["id"],
        " ".join((fact["text"], *extra)),
        fact["asserted"],
        fact["confidence"],
        "".join(f"<{facet['label']}>" for facet in facets),
        min(days, default=None),
        max(days, default=None),
    )


def _weights(fact: Json, entities: dict[str, Json]) -> dict[str, float]:
    """Rate how much a fact tells of each entity in it, or within one of its phrases."""
    parts = [
        ("subject", fact["subject"]),
        ("object", fact["object"]),
        ("speaker", fact["attributed_to"]),
    ]
    parts += [("facet", facet["detail"]) for facet in fact["facets"]]
    phrases = [(role, part["entity"]) for role, part in parts if part and "entity" in part]
    shared = sum(entities[key]["shared"] for _, key in phrases)
    worth = fact["confidence"] * (0.4 + 0.15 * min(len(phrases), 3) + 0.075 * min(shared, 2))
    worth *= 1 if fact["asserted"] else 0.85
    weights: dict[str, float] = {}
    for role, key in phrases:
        inner = ((link["entity"], 0.6) for link in entities[key]["related"])
        for entity, share in ((key, 1.0), *inner):
            weights[entity] = max(weights.get(entity, 0), round(worth * _WEIGHTS[role] * share, 4))
    return weights
