"""What the page asks for. Each answer is a small part of the graph, as JSON."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from itertools import islice

from kgbuild.errors import QueryError
from kgbuild.query import entities, finding
from kgbuild.store.store import Store

PAGE_FACTS, LISTED_ENTITIES = 8, 40

Asked = Mapping[str, str]


def _overview(store: Store, _: Asked) -> object:
    rows = store.select("SELECT DISTINCT labels FROM facts")
    labels = {label for (row,) in rows for label in re.findall("<(.*?)>", row)}
    return {"name": store.folder.resolve().name, "counts": store.counts(), "labels": sorted(labels)}


def _entities(store: Store, asked: Asked) -> object:
    if words := asked.get("words", "").strip():
        found = [*entities.exact(store, words), *entities.similar(store, words, LISTED_ENTITIES)]
    else:
        found = entities.listed(store, None, LISTED_ENTITIES)
    return list({entity.id: asdict(entity) for entity in found}.values())[:LISTED_ENTITIES]


def _facts(store: Store, asked: Asked) -> object:
    try:
        offset, confidence = (
            min(abs(int(asked.get("offset", 0))), 10**9),
            float(asked.get("confidence", 0)),
        )
    except ValueError:
        raise QueryError("offset and confidence are numbers") from None
    until = asked.get("to")
    wanted = finding.Filter(
        asked.get("label"),
        asked.get("from"),
        until and until + "~",
        confidence,
        "asserted" in asked,
    )
    end = offset + PAGE_FACTS + 1
    if "entity" in asked:
        found = finding.distinct(finding.about(store, [asked["entity"]], wanted, 10 * end))
    else:
        found = finding.search(store, asked.get("words", ""), wanted, end)
    facts = list(islice(found, offset, end))
    return {"facts": [asdict(fact) for fact in facts[:PAGE_FACTS]], "more": len(facts) > PAGE_FACTS}


def _document(store: Store, asked: Asked) -> object:
    document = store.document(asked.get("id", ""))
    names = {entity["id"]: entity["name"] for entity in document["entities"]}
    return {"text": document["text"], "mentions": document["mentions"], "names": names}


ANSWERS: dict[str, Callable[[Store, Asked], object]] = {
    "/api/overview": _overview,
    "/api/entities": _entities,
    "/api/facts": _facts,
    "/api/document": _document,
}
