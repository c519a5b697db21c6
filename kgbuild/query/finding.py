"""Find stored facts: about an entity, by their words, or as cited context."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import lru_cache
from itertools import chain, islice, zip_longest

from kgbuild.errors import QueryError
from kgbuild.query.results import DocumentFacts, Fact, Source
from kgbuild.store.store import Store

SPARE = 4  # facts looked at for each one wanted, since some repeat others


@dataclass(frozen=True)
class Filter:
    label: str | None = None
    date_from: str | None = None
    date_to: str | None = None
    min_confidence: float = 0.0
    asserted: bool = False


_PASSES = """
    (?1 IS NULL OR instr(f.labels, '<' || ?1 || '>')) AND (?2 IS NULL OR f.date_to >= ?2)
    AND (?3 IS NULL OR f.date_from <= ?3) AND f.confidence >= ?4 AND f.asserted >= ?5
"""


def loaded(store: Store, places: Iterable[tuple[str, str]]) -> Iterator[Fact]:
    """Give the fact at each (document, fact id)."""
    document = lru_cache(64)(lambda key: DocumentFacts(store.document(key)))
    return (document(key).fact(fact) for key, fact in places)


def about(store: Store, entities: Sequence[str], wanted: Filter, limit: int) -> Iterator[Fact]:
    """Give the facts that tell most of some entities. One that joins several tells most."""
    query = f"""
        SELECT f.document, f.id FROM links JOIN facts f ON f.number = fact
        WHERE entity IN (SELECT value FROM json_each(?6)) AND {_PASSES}
        GROUP BY fact ORDER BY sum(weight) DESC, f.id LIMIT ?7"""
    return loaded(store, store.select(query, *astuple(wanted), json.dumps(entities), limit))


def search(store: Store, words: str, wanted: Filter, limit: int) -> Iterator[Fact]:
    """Find facts with all the words, in any inflection. Quotation marks make a phrase."""
    terms = [
        f'"{term}"'
        for pair in re.findall(r'"([^"]*)"|([^\s"]+)', words.replace("\0", " "))
        if re.search(r"\w", term := "".join(pair))
    ]
    if not terms:
        raise QueryError("give at least one word to search for")
    query = f"""
        SELECT f.document, f.id FROM search JOIN facts f ON f.number = search.rowid
        WHERE search MATCH ?6 AND {_PASSES}
        ORDER BY rank * f.confidence * min(length(f.words), 60), f.id LIMIT ?7"""
    return loaded(store, store.select(query, *astuple(wanted), " ".join(terms), limit))


def distinct(facts: Iterable[Fact]) -> Iterator[Fact]:
    seen = set()
    for fact in facts:
        if (words := str(fact).lower()) not in seen:
            seen.add(words)
            yield fact


def context(store: Store, entities: Sequence[str], max_chars: int, limit: int) -> str:
    """Give facts that join the entities, then each one's best in turn, and their sources."""
    together = about(store, entities, Filter(), limit) if len(entities) > 1 else ()
    joining = [f for f in together if len({m.entity for m in f.mentions()} & set(entities)) > 1]
    each = (about(store, [key], Filter(), SPARE * limit // len(entities) + 1) for key in entities)
    facts = distinct(chain(joining, filter(None, chain.from_iterable(zip_longest(*each)))))
    chosen: list[Fact] = []
    for fact in islice(facts, SPARE * limit):
        if len(_cited([*chosen, fact])) <= max_chars:
            chosen.append(fact)
        if len(chosen) == limit:
            break
    return _cited(chosen)


def _cited(facts: Sequence[Fact]) -> str:
    numbers: dict[Source, int] = {}
    lines = [f"- {fact} [{numbers.setdefault(fact.document, len(numbers) + 1)}]" for fact in facts]
    sources = (f"[{number}] {source}" for source, number in numbers.items())
    return "\n".join([*lines, "", *sources]) if facts else ""
