"""Learn the ways in which statements put what their hypotheses say plainly."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from kgbuild import pipeline
from kgbuild.extraction.matcher import Match, relation, word_class
from kgbuild.facts import Document
from kgbuild.options import Options
from kgbuild.syntax import Sentence, Word
from training.patterns.seeds import Proposition, propositions
from training.tables import json_lines

MAX_ARCS = 3
_NAMES = {"person", "organisation", "place", "other"}
_BODIES = {"organisation", "place"}  # whatever leads one can lead the other

Key = tuple[str, str]  # a pattern and its template


@dataclass(frozen=True)
class Pair:
    statement: list[Word]
    hypothesis: list[Word]
    seeds: list[Proposition]
    entails: bool


def _parse(text: str) -> list[Sentence]:
    return list(pipeline.parse(Document("pair", text), Options()))


def read_pairs(data: Path) -> Iterator[Pair]:
    for path in (*sorted(data.glob("rte/*.jsonl")), data / "fool_me_twice/dev.jsonl"):
        for row in json_lines(path):
            hypothesis = _parse(row["hypothesis"])
            yield Pair(
                [word for sentence in _parse(row["text"]) for word in sentence.words],
                [word for sentence in hypothesis for word in sentence.words],
                [seed for sentence in hypothesis for seed in propositions(sentence)],
                row["entails"],
            )


def _stems(word: Word) -> set[str]:
    """A name is the same if any part of it is: "Bush" and "George Bush"."""
    return {part.lemma.lower() for part in (word, *word.dependents("flat"))}


def _alignments(seed: Proposition, statement: list[Word]) -> Iterator[Match]:
    heads = [word for word in statement if word.deprel != "flat"]
    options = [[w for w in heads if _stems(w) & _stems(word)][:3] for word in seed.words.values()]
    for chosen in product(*options):
        if len(set(chosen)) == len(chosen) and len({id(word.sentence) for word in chosen}) == 1:
            yield dict(zip(seed.words, chosen, strict=True))


def connecting_shape(match: Match) -> tuple[str, Match] | None:
    """Write the smallest tree that joins the words, and name any others that it passes."""
    paths = [[word, *word.ancestors()] for word in match.values()]
    top = next(word for word in paths[0] if all(word in path for path in paths))
    below: list[Word] = []
    for path in paths:
        below += [word for word in reversed(path[: path.index(top)]) if word not in below]
    if len(below) > MAX_ARCS:
        return None
    names = {word: node for node, word in match.items()}
    for word in (top, *below):
        names.setdefault(word, f"slot{len(names) - len(match) + 1}")
    shape = ", ".join(f"{names[w.parent]} -{relation(w)}-> {names[w]}" for w in below if w.parent)
    return shape, {node: word for word, node in names.items()}


def witnesses(pairs: list[Pair]) -> dict[Key, list[Match]]:
    """Give a match for each entailing pair in which a shape says what a template does."""
    found: dict[Key, list[Match]] = defaultdict(list)
    for pair in pairs:
        here = {}
        for seed in pair.seeds if pair.entails else ():
            shapes = filter(None, map(connecting_shape, _alignments(seed, pair.statement)))
            if shortest := min(shapes, key=lambda shape: shape[0].count(","), default=None):
                here[shortest[0], seed.template] = shortest[1]
        for key, match in here.items():
            found[key].append(match)
    return found


def with_classes(shape: str, template: str, matches: list[Match]) -> str | None:
    """Hold each node to the classes that it had in a fair share of its witnesses.

    The ends of a relation must be names: a common noun may stand for nothing that exists.
    """
    for node in matches[0]:
        counts = Counter(word_class(match[node]) for match in matches)
        kinds = {kind for kind, count in counts.items() if count >= len(matches) / 6} or set(counts)
        if node in ("arg1", "arg3") or (node == "arg2" and "; _; " in template):
            kinds &= _NAMES
        if node == "arg3" and kinds & _BODIES:
            kinds |= _BODIES
        if not kinds:
            return None
        shape = re.sub(rf"(?<![^ ]){node}\b", f"{node}={'|'.join(sorted(kinds))}", shape, count=1)
    return shape
