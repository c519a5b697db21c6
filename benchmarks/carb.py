"""The CaRB metric: token overlap between n-ary tuples."""

import re
import string
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

_BRACKETS = re.compile("-[LR][RSC]B-")
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_BE = frozenset({"be", "is", "am", "are", "was", "were", "been", "being"})
_SPEECH = ("said", "says", "told", "added", "adds")


class Tuple(NamedTuple):
    relation: str
    arguments: list[str]
    confidence: float


def key(sentence: str) -> str:
    return _BRACKETS.sub("", sentence.replace(" ", "")).translate(_NO_PUNCTUATION)


def read(lines: Iterable[str], gold: bool) -> dict[str, list[Tuple]]:
    spellings: dict[str, list[Tuple]] = {}
    for line in filter(None, map(str.strip, lines)):
        sentence, *cells = line.split("\t")
        confidence = 1.0 if gold else float(cells.pop(0))
        arguments = [cell for cell in cells[1:] if not (gold and "C: " in cell)]
        spellings.setdefault(sentence.strip(), []).append(Tuple(cells[0], arguments, confidence))
    return {key(sentence): tuples for sentence, tuples in spellings.items()}


def _slots(found: Tuple) -> list[list[str]]:
    subject, objects = found.arguments[:1], found.arguments[1:]
    return [
        text.split() for text in (found.relation, *subject, *[" ".join(objects)] * bool(objects))
    ]


def _overlap(gold: list[list[str]], predicted: list[list[str]]) -> tuple[float, float]:
    if len(predicted) < len(gold):
        return 0, 0
    pairs = list(zip(gold, predicted, strict=False))
    hits = [(Counter(ours) & Counter(theirs)).total() for theirs, ours in pairs]
    if predicted[0].count("be") > gold[0].count("be") and _BE & set(gold[0]):
        hits[0] += 1
    if not hits[0]:
        return 0, 0
    return sum(hits) / sum(len(p) for _, p in pairs), sum(hits) / sum(len(g) for g, _ in pairs)


def match(gold: Tuple, predicted: Tuple) -> tuple[float, float]:
    """Give one pair's precision and recall."""
    theirs, ours = _slots(gold), _slots(predicted)
    result = _overlap(theirs, ours)
    if len(ours) == 3 and any(word in gold.relation for word in _SPEECH):
        return max(result, _overlap(theirs, [ours[0], ours[2], ours[1]]))
    return result


def _totals(matches: list[list[tuple[float, float]]], kept: list[int]) -> tuple[float, float]:
    recall = sum(max((row[p][1] for p in kept), default=0) for row in matches)
    precision, golds, predictions = 0.0, set(), set()
    for negative, g, p in sorted((-row[p][0], g, p) for g, row in enumerate(matches) for p in kept):
        if g not in golds and p not in predictions:
            precision -= negative
            golds.add(g)
            predictions.add(p)
    return precision, recall


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def score(gold: dict[str, list[Tuple]], predicted: dict[str, list[Tuple]]) -> dict[str, float]:
    steps: dict[float, list[float]] = {}  # what each threshold adds: precision, recall, tuples
    for sentence, theirs in gold.items():
        ours = predicted.get(sentence, [])
        matches = [[match(g, p) for p in ours] for g in theirs]
        before = (0.0, 0.0, 0.0)
        for threshold in sorted({p.confidence for p in ours}, reverse=True):
            kept = [at for at, p in enumerate(ours) if p.confidence >= threshold]
            now = (*_totals(matches, kept), len(kept))
            step = steps.get(threshold, [0, 0, 0])
            steps[threshold] = [s + n - b for s, n, b in zip(step, now, before, strict=True)]
            before = now
    curve, totals = [], [0.0, 0.0, 0.0]
    for threshold in sorted(steps, reverse=True):
        totals = [total + step for total, step in zip(totals, steps[threshold], strict=True)]
        curve.append((totals[0] / totals[2], totals[1] / sum(map(len, gold.values()))))
    best = max(reversed(curve), key=lambda point: f1(*point), default=(0.0, 0.0))
    auc = sum((r2 - r1) * (p1 + p2) / 2 for (p1, r1), (p2, r2) in pairwise([(1.0, 0.0), *curve]))
    everything = f1(*curve[-1]) if curve else 0.0
    return {
        "precision": best[0],
        "recall": best[1],
        "f1": f1(*best),
        "auc": auc,
        "f1_all": everything,
    }
