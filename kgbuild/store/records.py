"""A document as the store keeps it. Workers pack it, so that the writer only writes."""

import json
import zlib
from collections import Counter
from dataclasses import dataclass

from kgbuild.facts import Document, stable_id
from kgbuild.graph.document import Json, arguments
from kgbuild.names import name_key
from kgbuild.resolve.aliases import Aliases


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
    names: list[tuple[str, str, str, str, int, int]]  # the columns of the table `names`
    facts: list[tuple[str, str]]  # each one's id, and the words that find it


def fingerprint_of(document: Document, pipeline: str) -> str:
    about = (document.title, document.date, document.url)
    return stable_id(pipeline, document.text, *about, document.conllu)


def _encoded(document: Json) -> str:
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False, check_circular=False)


def pack(document: Json, fingerprint: str, aliases: Aliases) -> Record:
    extracted = _encoded(document)
    corrected = _encoded(aliases.apply(document)) if aliases != Aliases() else extracted
    names = {entity["id"]: entity["name"] for entity in document["entities"]}
    return Record(
        document["id"],
        document["source"],
        document["record"],
        fingerprint,
        zlib.compress(extracted.encode(), 1),
        stable_id(corrected),
        json.dumps(_counts(document)),
        _names(document),
        [(fact["id"], _searchable(fact, names)) for fact in document["facts"]],
    )


def unpack(content: bytes) -> Json:
    document: Json = json.loads(zlib.decompress(content))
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


def _names(document: Json) -> list[tuple[str, str, str, str, int, int]]:
    """A document votes for the name that it found fullest. Its other names are only aliases."""
    facts = Counter(key for fact in document["facts"] for key in {a.get("entity") for a in arguments(fact)})
    return [
        (entity["id"], name, name_key(name), entity["type"], votes, votes * facts[entity["id"]])
        for entity in document["entities"]
        if entity["shared"]
        for name, votes in (dict.fromkeys(entity["aliases"], 0) | {entity["name"]: 1}).items()
    ]


def _searchable(fact: Json, names: dict[str, str]) -> str:
    meant = (names[argument["entity"]] for argument in arguments(fact) if "entity" in argument)
    extra = (words for words in (fact["predicate"]["lemma"], *meant) if words not in fact["text"])
    return " ".join((fact["text"], *extra))
