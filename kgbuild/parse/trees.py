"""Choose the best single-rooted tree from arc scores. Node 0 is the root."""

import numpy as np
from numpy.typing import NDArray

# Whatever an arc from the root costs, a best tree that pays once is the best single-rooted tree.
# The last cost ensures that; the others mostly do, in far fewer steps.
_ROOT_COSTS = (1.0, 4.0, 1e6)


def find_cycle(heads: list[int]) -> list[int]:
    """Give the nodes of some cycle, or none. `heads[0]` is ignored."""
    visited_from = [0] * len(heads)
    for start in range(1, len(heads)):
        node = start
        while node and not visited_from[node]:
            visited_from[node] = start
            node = heads[node]
        if node and visited_from[node] == start:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def best_tree(scores: NDArray[np.float32]) -> list[int]:
    """Give each node's head, where `scores[dependent, head]` rates an arc."""
    heads: list[int] = scores.argmax(1).tolist()
    heads[0] = 0
    if heads.count(0) == 2 and not find_cycle(heads):
        return heads
    for cost in _ROOT_COSTS:
        costed = scores.astype(np.float64)
        costed[:, 0] -= cost
        np.fill_diagonal(costed, -np.inf)
        heads = _chu_liu_edmonds(costed)
        if heads.count(0) == 2:
            break
    return heads


def _chu_liu_edmonds(scores: NDArray[np.float64]) -> list[int]:
    heads: list[int] = scores.argmax(1).tolist()
    heads[0] = 0
    cycle = find_cycle(heads)
    if not cycle:
        return heads
    rest = [node for node in range(len(heads)) if node not in cycle]
    order, size = np.array(rest + cycle), len(rest)
    moved = scores.take(order, 0).take(order, 1)
    from_cycle = moved[:size, size:]
    into_cycle = moved[size:, :size] - moved[size:].max(1, keepdims=True)
    merged = moved[: size + 1, : size + 1].copy()
    merged[:-1, -1] = from_cycle.max(1)
    merged[-1, :-1] = into_cycle.max(0)
    *rest_heads, entry = _chu_liu_edmonds(merged)
    for row, head in enumerate(rest_heads):
        heads[rest[row]] = rest[head] if head < size else cycle[from_cycle[row].argmax()]
    heads[cycle[into_cycle[:, entry].argmax()]] = rest[entry]
    return heads
