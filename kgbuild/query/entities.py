"""Find entities by name, list them, and suggest which may be one."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from itertools import combinations, islice

from kgbuild.errors import QueryError
from kgbuild.names import name_key
from kgbuild.resolve.identity import shared_id, usual_name
from kgbuild.store.store import Store, entity_row

MAX_NAMESAKES = 40  # names that share a word; past this the word says nothing
_BY_FACTS = "GROUP BY entity ORDER BY sum(facts) DESC, entity"


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    type: str
    aliases: list[str]
    facts: int
    documents: int


def described(store: Store, ids: Sequence[str]) -> list[Entity]:
    rows = defaultdict(list)
    for key, *row in store.select(
        "SELECT entity, name, type, sum(votes), sum(facts) FROM names "
        "WHERE entity IN (SELECT value FROM json_each(?)) GROUP BY 1, 2, 3",
        json.dumps(ids),
    ):
        rows[key].append(row)
    return [
        Entity(
            **entity_row(key, [(name, kind, votes) for name, kind, votes, _ in rows[key]]),
            facts=sum(row[3] for row in rows[key]),
            documents=sum(row[2] for row in rows[key]),
        )
        for key in ids
        if key in rows
    ]


def _where(store: Store, condition: str, *values: object, limit: int = -1) -> list[Entity]:
    chosen = f"SELECT entity FROM names WHERE {condition}"
    query = f"SELECT entity FROM names WHERE entity IN ({chosen}) {_BY_FACTS} LIMIT {limit:d}"
    return described(store, [key for (key,) in store.select(query, *values)])


def listed(store: Store, type_: str | None, limit: int) -> list[Entity]:
    """Give the shared entities that have most facts. Concepts are left out unless asked for."""
    query = f"SELECT entity FROM names WHERE shared AND {'type = ?' if type_ else 'type != ?'}"
    ids = [
        key
        for (key,) in store.select(f"{query} {_BY_FACTS} LIMIT ?", type_ or "concept", 2 * limit)
    ]
    found = [e for e in described(store, ids) if e.type == type_ or not type_]
    return sorted(found, key=lambda entity: (-entity.facts, entity.name))[:limit]


def exact(store: Store, name: str) -> list[Entity]:
    """Give all that a name may mean, by their facts. One whose own name it is comes first."""
    key, ids = name_key(name), (shared_id(usual_name(name.upper())), shared_id(name), name)
    found = _where(store, "key = ? OR entity IN (?, ?, ?)", key, *ids)
    if not found:  # a surname, or a company's first word, that no document uses alone
        ends = "type = 'person' AND substr(key, -length(?1) - 1) = ' ' || ?1"
        found = _where(store, f"{ends} OR type = 'organisation' AND instr(key, ?1 || ' ') = 1", key)
        return found if len(found) == 1 else []
    is_short = " " not in key and found[0].type == "person"
    return sorted(found, key=lambda entity: entity.id not in ids and not is_short)


def named(store: Store, name: str) -> list[Entity]:
    if found := exact(store, name):
        return found
    if near := [entity.name for entity in similar(store, name, 5)]:
        raise QueryError(
            f"no entity is named {name}; did you mean {', '.join(dict.fromkeys(near))}?"
        )
    raise QueryError(f"no entity is named {name}; `kgbuild search` finds words in facts")


def similar(store: Store, words: str, limit: int) -> list[Entity]:
    """Give the entities with a name that holds these words, or else is spelt much like them."""
    key = name_key(words)
    if found := _where(store, "instr(' ' || key, ?)", f" {key}", limit=limit):
        return found
    query = """SELECT DISTINCT key FROM names
        WHERE key >= ?1 AND key < ?1 || char(1114111) AND abs(length(key) - ?2) <= 3"""
    close = get_close_matches(
        key, [k for (k,) in store.select(query, key[:1], len(key))], limit, 0.75
    )
    return _where(store, "key IN (SELECT value FROM json_each(?))", json.dumps(close), limit=limit)


def duplicates(store: Store, limit: int) -> list[tuple[Entity, Entity, str]]:
    """Suggest pairs that may be one entity, with a reason; those with most facts come first."""
    by_word: dict[str, list[Entity]] = defaultdict(list)
    for entity in _where(store, "shared AND type != 'concept'"):
        words = name_key(entity.name).split()
        for word in {words[0][:4], words[-1], _initials(entity.name)}:
            by_word[word].append(entity)
    pairs = {
        (one.id, two.id): (one, two)
        for group in by_word.values()
        for one, two in combinations(group[:MAX_NAMESAKES], 2)
        if one.type == two.type
    }
    ranked = sorted(pairs.values(), key=lambda p: (-p[0].facts * p[1].facts, p[0].name, p[1].name))
    found = ((*pair, reason) for pair in ranked for reason in _reasons(*pair))
    return list(islice((row for row in found if not _kept_apart(store, *row[:2])), limit))


def _kept_apart(store: Store, one: Entity, two: Entity) -> bool:
    return any({name_key(one.name), name_key(two.name)} <= keys for keys in store.aliases.apart)


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper()).lower()


def _reasons(one: Entity, two: Entity) -> Iterator[str]:
    short, long = sorted((one.name, two.name), key=len)
    keys = name_key(short), name_key(long)
    few, many = (key.split() for key in keys)
    if short.isupper() and len(keys[0]) > 2 and keys[0] == _initials(long):
        yield "initials"
    elif (
        one.type == "person"
        and few[-1] == many[-1]
        and (set(few) < set(many) or many[0].startswith(few[0]))
    ) or (one.type == "organisation" and few in (many[:-1], many[-max(len(few), 2) :])):
        yield "a shorter form"
    elif len(few) == len(many) and _are_spelt_alike(*keys):
        yield "spelling"


def _are_spelt_alike(one: str, two: str) -> bool:
    if 10 * len(set(one) ^ set(two)) >= len(one) + len(two):  # a quick bound on the ratio
        return False
    return not any(map(str.isdigit, two)) and SequenceMatcher(None, one, two).ratio() > 0.9
