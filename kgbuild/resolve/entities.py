"""Give each argument its entity. A name is shared by all documents; the rest stay in theirs."""

from collections.abc import Iterable

from kgbuild.facts import Document, Entity, Fact, Phrase, stable_id
from kgbuild.syntax import spell


def entities_of(document: Document, facts: Iterable[Fact]) -> dict[Phrase, Entity]:
    phrases = {part for fact in facts for part in fact.arguments if isinstance(part, Phrase)}
    in_order = sorted(phrases, key=lambda phrase: (phrase.start_char, phrase.end_char))
    entities: dict[str, Entity] = {}
    made = ((phrase, _entity(document, phrase)) for phrase in in_order)
    return {phrase: entities.setdefault(entity.id, entity) for phrase, entity in made}


def _entity(document: Document, phrase: Phrase) -> Entity:
    head = phrase.head
    if head.name == "O":
        key = stable_id(document.id, phrase.start_char, phrase.end_char)
        return Entity(key, spell(phrase.words), "other", shared=False)
    name = spell(phrase.words[phrase.words[0].lower == "the" :])
    return Entity(stable_id(name.casefold()), name, head.name_type, shared=True)
