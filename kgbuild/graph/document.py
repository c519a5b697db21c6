"""A document with its facts as plain data: the JSON that users read, and that the store keeps."""

import json
from typing import Any

from kgbuild.facts import Extraction, Fact, Phrase

Json = dict[str, Any]

_ABOUT = ("id", "source", "record", "title", "date", "url", "text")
_QUALITIES = ("negated", "modality", "cue", "asserted", "implied", "confidence", "rule")
_PREDICATE = ("text", "lemma", "passive", "start_char", "end_char", "wording")
_ROLE = ("label", "confidence", "date_from", "date_to", "amount", "unit")


def _fields(thing: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(thing, name) for name in names}


def as_json(extraction: Extraction) -> Json:
    def span(part: Phrase) -> Json:
        return _fields(part, ("text", "start_char", "end_char")) | {
            "entity": extraction.mentions[part].id
        }

    def argument(part: Phrase | Fact | None) -> Json | None:
        if isinstance(part, Phrase):
            return span(part)
        return {"fact": part.id} if part else None

    facts = [
        {
            **_fields(fact, ("id", "text", "sentence")),
            "subject": argument(fact.subject),
            "predicate": _fields(fact.predicate, _PREDICATE),
            "object": argument(fact.object),
            "facets": [
                {"connector": f.connector, "detail": argument(f.detail)}
                | _fields(extraction.roles[f], _ROLE)
                for f in fact.facets
            ],
            "attributed_to": argument(fact.attributed_to),
            **_fields(fact, _QUALITIES),
            "coref": [
                {
                    "slot": r.slot,
                    "antecedent": r.antecedent.id,
                    "antecedent_slot": r.antecedent_slot,
                }
                for r in extraction.references.get(fact, ())
            ],
        }
        for fact in extraction.facts
    ]
    related = (other for entity in extraction.mentions.values() for _, other in entity.related)
    entities = [
        _fields(entity, ("id", "name", "type", "shared", "aliases"))
        | {"related": [{"connector": how, "entity": other.id} for how, other in entity.related]}
        for entity in dict.fromkeys([*extraction.mentions.values(), *related])
    ]
    return _fields(extraction.document, _ABOUT) | {
        "sentences": [
            {"start_char": start, "end_char": end} for start, end in extraction.sentences
        ],
        "entities": entities,
        "mentions": [span(mention) | {"name": name} for mention, name in extraction.names.items()],
        "facts": facts,
    }


def arguments(fact: Json) -> list[Json]:
    details = (facet["detail"] for facet in fact["facets"])
    return [a for a in (fact["subject"], fact["object"], *details, fact["attributed_to"]) if a]


def json_line(value: object) -> str:
    """Escape the characters that some readers take for line ends."""
    line = json.dumps(value, ensure_ascii=False, check_circular=False, default=str)
    for char in "\x85\u2028\u2029":
        line = line.replace(char, f"\\u{ord(char):04x}")
    return line + "\n"
