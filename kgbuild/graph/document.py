"""A document with its facts as plain data: the JSON that users read, and that the store keeps."""

from typing import Any

import orjson

from kgbuild.facts import Entity, Extraction, Fact, Phrase

Json = dict[str, Any]

_ABOUT = ("id", "source", "record", "title", "date", "url", "text")


def as_json(extraction: Extraction) -> Json:
    related = (other for entity in extraction.mentions.values() for _, other in entity.related)
    return {name: getattr(extraction.document, name) for name in _ABOUT} | {
        "sentences": [
            {"start_char": start, "end_char": end} for start, end in extraction.sentences
        ],
        "entities": list(map(_entity, dict.fromkeys([*extraction.mentions.values(), *related]))),
        "mentions": [
            _span(part, extraction) | {"name": name} for part, name in extraction.names.items()
        ],
        "facts": [_fact(fact, extraction) for fact in extraction.facts],
    }


def _entity(entity: Entity) -> Json:
    return {
        "id": entity.id,
        "name": entity.name,
        "type": entity.type,
        "shared": entity.shared,
        "aliases": list(entity.aliases),
        "related": [{"connector": how, "entity": other.id} for how, other in entity.related],
    }


def _span(part: Phrase, extraction: Extraction) -> Json:
    entity = extraction.mentions[part].id
    return {
        "text": part.text,
        "start_char": part.start_char,
        "end_char": part.end_char,
        "entity": entity,
    }


def _argument(part: Phrase | Fact | None, extraction: Extraction) -> Json | None:
    if isinstance(part, Phrase):
        return _span(part, extraction)
    return {"fact": part.id} if part else None


def _fact(fact: Fact, extraction: Extraction) -> Json:
    return {
        "id": fact.id,
        "text": fact.text,
        "sentence": fact.sentence,
        "subject": _argument(fact.subject, extraction),
        "predicate": fact.predicate._asdict(),
        "object": _argument(fact.object, extraction),
        "facets": [
            {
                "connector": facet.connector,
                "detail": _argument(facet.detail, extraction),
                **extraction.roles[facet]._asdict(),
            }
            for facet in fact.facets
        ],
        "attributed_to": _argument(fact.attributed_to, extraction),
        "negated": fact.negated,
        "modality": fact.modality,
        "cue": fact.cue,
        "asserted": fact.asserted,
        "implied": fact.implied,
        "confidence": fact.confidence,
        "rule": fact.rule,
        "coref": [
            {"slot": r.slot, "antecedent": r.antecedent.id, "antecedent_slot": r.antecedent_slot}
            for r in extraction.references.get(fact, ())
        ],
    }


def arguments(fact: Json) -> list[Json]:
    details = [facet["detail"] for facet in fact["facets"]]
    return list(filter(None, (fact["subject"], fact["object"], *details, fact["attributed_to"])))


def json_line(value: object) -> str:
    """Escape the characters that some readers take for line ends."""
    line = orjson.dumps(value, default=str).decode()
    for char in "\x85\u2028\u2029":
        line = line.replace(char, f"\\u{ord(char):04x}")
    return line + "\n"
