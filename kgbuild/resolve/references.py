"""Point each short mention at the earlier fact that gave it in full (StuffIE, section 4.4)."""

from collections.abc import Iterator, Mapping, Sequence

from kgbuild.facts import Entity, Fact, Phrase, Reference


def _slots(fact: Fact) -> Iterator[tuple[str, Phrase]]:
    details = (("facet", facet.detail) for facet in fact.facets)
    for slot, part in (("subject", fact.subject), ("object", fact.object), *details):
        if isinstance(part, Phrase):
            yield slot, part


def references(
    facts: Sequence[Fact], mentions: Mapping[Phrase, Entity]
) -> dict[Fact, list[Reference]]:
    found: dict[Fact, list[Reference]] = {}
    fullest: dict[Entity, tuple[Fact, str, Phrase]] = {}  # the latest mention in full, or the first
    for fact in facts:
        for slot, part in _slots(fact):
            entity = mentions[part]
            in_full = entity.name in " ".join(part.text.split())
            if entity not in fullest or (in_full and not fact.implied):
                fullest[entity] = fact, slot, part
            elif not in_full:
                antecedent, their_slot, words = fullest[entity]
                if antecedent is not fact and words != part:
                    found.setdefault(fact, []).append(Reference(part, slot, antecedent, their_slot))
    return found
