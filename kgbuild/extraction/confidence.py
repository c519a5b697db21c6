"""The chance that a fact is right: logistic regression over its rule, its arcs and its shape."""

import json
from functools import cache, lru_cache
from math import exp, log
from operator import attrgetter

from kgbuild import bundled
from kgbuild.candidates import Candidate

Features = dict[str, float]

_CHANCE = attrgetter("arc_probability")


def features_of(candidate: Candidate) -> Features:
    """The doubt of some arcs is minus the log of their probabilities, summed."""
    head = candidate.head
    top = candidate.chain[0] if candidate.chain else head
    words = [slot.word for slot in candidate.slots]
    core = len(words) - len(candidate.links)
    doubts = [-log(word.arc_probability + 1e-6) for word in words]
    below = [child for word in (head, *words) for child in word.children if child.deprel != "punct"]
    shape = f"{candidate.subject is None} {candidate.object is None} {min(len(candidate.links), 3)}"
    features = {
        "bias": 1.0,
        f"rule {candidate.rule.partition(':')[0]}": 1.0,
        f"deprel {top.deprel}": 1.0,
        f"head {head.xpos}": 1.0,
        f"shape {shape}": 1.0,
        "length": log(len(head.sentence)),
        "doubt of arguments": _raised(sum(doubts[:core])),
        "doubt of facets": _raised(sum(doubts[core:])),
        "doubt of top": _raised(1 - top.arc_probability),
        "doubt of inner": _raised(1 - min(map(_CHANCE, below), default=1.0)),
        "doubt of above": _raised(1 - min(map(_CHANCE, top.ancestors()), default=1.0)),
    }
    if candidate.subject:
        subject = candidate.subject.word
        features[f"subject {subject.upos}"] = 1.0
        features["distance"] = log(1 + abs(subject.index - head.index))
    return features


def _raised(doubt: float) -> float:
    """The parser is overconfident."""
    return doubt**0.25 if doubt > 0 else 0.0


@cache
def _weights() -> Features:
    weights: Features = json.loads(bundled.CONFIDENCE_MODEL.read_bytes())
    return weights


def log_odds(features: Features, weights: Features) -> float:
    return sum([weights.get(name, 0.0) * value for name, value in features.items()])


@lru_cache(maxsize=1)  # a candidate's conjuncts come one after another
def confidence(candidate: Candidate) -> float:
    return round(1 / (1 + exp(-log_odds(features_of(candidate), _weights()))), 3)
