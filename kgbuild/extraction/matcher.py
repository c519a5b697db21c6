"""Match dependency patterns, which are data, against a tree (NestIE, section 4.3)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from kgbuild.extraction.connectors import markers, name
from kgbuild.extraction.phrases import is_name
from kgbuild.syntax import Word

Match = dict[str, Word]


class Arc(NamedTuple):
    head: str
    deprel: str  # with its preposition, if the pattern fixes one: "nmod:of"
    dependent: str


@dataclass(frozen=True)
class Pattern:
    """Named nodes, and arcs from the top down. A node may be held to some word classes."""

    text: str
    arcs: tuple[Arc, ...]
    classes: Mapping[str, frozenset[str]]

    @classmethod
    def read(cls, text: str) -> "Pattern":
        """Read "arg2=role -appos-> arg1=person, arg2 -nmod:poss-> arg3"."""
        arcs: list[Arc] = []
        classes: dict[str, frozenset[str]] = {}
        for part in text.split(", "):
            head, arrow, dependent = part.split(" ")
            nodes = [node.partition("=") for node in (head, dependent)]
            classes |= {node: frozenset(kinds.split("|")) for node, _, kinds in nodes if kinds}
            arcs.append(Arc(nodes[0][0], arrow.removeprefix("-").removesuffix("->"), nodes[1][0]))
            if arcs[-1].head not in (arcs[0].head, *(arc.dependent for arc in arcs[:-1])):
                raise ValueError(f"pattern {text!r}: no earlier arc leads to {arcs[-1].head}")
        return cls(text, tuple(arcs), classes)

    @cached_property
    def needs(self) -> str:
        """Give a relation that the top word must have a dependent by: a quick first test."""
        return re.sub(r"^(nmod|obl):(?!poss|desc|unmarked|agent).*", r"\1", self.arcs[0].deprel)

    def matches(self, top: Word) -> Iterator[Match]:
        if self._fits(self.arcs[0].head, top):
            yield from self._extend({self.arcs[0].head: top}, 0)

    def _fits(self, node: str, word: Word) -> bool:
        return node not in self.classes or word_class(word) in self.classes[node]

    def _extend(self, match: Match, done: int) -> Iterator[Match]:
        if done == len(self.arcs):
            yield match
            return
        head, deprel, dependent = self.arcs[done]
        for child in match[head].children:
            if not deprel.startswith(child.deprel) or child in match.values():
                continue
            if deprel in (child.deprel, relation(child)) and self._fits(dependent, child):
                yield from self._extend(match | {dependent: child}, done + 1)


def preposition(word: Word) -> str | None:
    return name(markers(word, "case"))


def relation(word: Word) -> str:
    case = preposition(word) if word.deprel in ("nmod", "obl") else None
    return f"{word.deprel}:{case.replace(' ', '_')}" if case else word.deprel


def word_class(word: Word) -> str:
    """Class a word as a type of name, a `role` that people hold, a `time`, or by its UPOS."""
    if word.kind == "time":
        return "time"
    if word.name != "O" and is_name(word):
        return word.name_type
    if word.upos in ("NOUN", "PROPN"):
        return "role" if word.kind == "person" else "noun"
    return word.upos.lower()
