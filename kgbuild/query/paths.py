"""Find a shortest chain of facts between two entities."""

import json
from collections.abc import Iterator

from kgbuild.query.finding import loaded
from kgbuild.query.results import Facts
from kgbuild.store.store import Store

MAX_FACTS = 6  # a longer chain connects anything to anything

Place = tuple[str, str]  # a document and a fact
Reached = dict[str, tuple[float, str, Place] | None]  # each entity's score, and the step back

_STEPS = """
    SELECT a.entity, b.entity, max(a.weight * b.weight), f.document, f.id
    FROM json_each(?1) CROSS JOIN links a ON a.entity = value
    CROSS JOIN links b ON b.fact = a.fact CROSS JOIN facts f ON f.number = a.fact
    WHERE (?2 OR NOT b.concept OR b.entity IN (?4, ?5)) AND f.asserted >= ?3
    GROUP BY 1, 2 ORDER BY 1, 2
"""


def path(store: Store, start: str, end: str, concepts: bool, asserted: bool) -> Facts:
    """Search from both ends. Of the shortest chains, give the one whose facts tell most."""
    sides: list[Reached] = [{start: None}, {end: None}]
    frontiers = [[start], [end]]
    for _ in range(MAX_FACTS):
        side = int(len(frontiers[1]) < len(frontiers[0]))
        reached: Reached = {}
        steps = store.select(_STEPS, json.dumps(frontiers[side]), concepts, asserted, start, end)
        for here, there, weight, document, fact in steps:
            score = weight * _score(sides[side], here)
            if there not in sides[side] and (
                there not in reached or score > _score(reached, there)
            ):
                reached[there] = score, here, (document, fact)
        sides[side] |= reached
        frontiers[side] = list(reached)
        if met := [key for key in reached if key in sides[1 - side]]:
            middle = max(met, key=lambda key: _score(sides[0], key) * _score(sides[1], key))
            first, second = (list(_back(side, middle)) for side in sides)
            return Facts(loaded(store, [*reversed(first), *second]))
    return Facts()


def _score(reached: Reached, entity: str) -> float:
    step = reached[entity]
    return step[0] if step else 1.0


def _back(reached: Reached, entity: str) -> Iterator[Place]:
    while step := reached[entity]:
        _, entity, place = step
        yield place
