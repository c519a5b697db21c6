"""Words and sentences with their Universal Dependencies trees."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ROOT = -1
_INDEX = attrgetter("index")


@dataclass(slots=True, eq=False)
class Word:
    """One word. Its `Sentence` sets the index and the links; after that nothing changes it.

    It is not frozen, because frozen instances take three times as long to make.
    """

    form: str
    start_char: int
    end_char: int
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int  # an index into the sentence, or ROOT
    deprel: str
    arc_probability: float = 1.0
    name: str = "O"  # BIO over person, organisation, place and other
    kind: str = ""  # what a mention headed here refers to: person, time, event...
    index: int = field(init=False, default=0)
    lower: str = field(init=False, default="", repr=False)
    sentence: list[Word] = field(init=False, repr=False)
    parent: Word | None = field(init=False, default=None, repr=False)
    children: list[Word] = field(init=False, default_factory=list, repr=False)

    def child(self, *deprels: str) -> Word | None:
        for child in self.children:
            if child.deprel in deprels:
                return child
        return None

    def dependents(self, *deprels: str) -> list[Word]:
        found = []  # plain loops, here and in `has`, halve the time of the commonest calls
        for child in self.children:
            if child.deprel in deprels:
                found.append(child)
        return found

    def has(self, deprel: str, lowers: Container[str]) -> bool:
        """Say whether one of these words depends on this one by this relation."""
        for child in self.children:  # noqa: SIM110
            if child.deprel == deprel and child.lower in lowers:
                return True
        return False

    @property
    def first_conjunct(self) -> Word:
        word = self
        while word.deprel == "conj" and word.parent:
            word = word.parent
        return word

    @property
    def name_type(self) -> str:
        return self.name[2:]

    def ancestors(self) -> Iterator[Word]:
        word = self.parent
        while word:
            yield word
            word = word.parent

    def subtree(self, without: Container[Word] = ()) -> list[Word]:
        """Give this word and all below it, in text order, less the branches in `without`."""
        words = [self]
        for word in words:
            if word.children:
                words += [child for child in word.children if child not in without]
        return in_order(words)


def in_order(words: Iterable[Word]) -> list[Word]:
    return sorted(words, key=_INDEX)


def spell(words: Iterable[Word]) -> str:
    """Join words with one space, or with none where the text has none."""
    parts = []
    end = None
    for word in words:
        parts.append(word.form if end is None or end == word.start_char else " " + word.form)
        end = word.end_char
    return "".join(parts)


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    words: list[Word]
    opens_paragraph: bool = False
    vectors: NDArray[np.float32] | None = None  # a row for each word, from a middle layer
    heads: list[Word] = field(init=False, default_factory=list)  # the words that have dependents

    def __post_init__(self) -> None:
        for index, word in enumerate(self.words):
            word.index = index
            word.sentence = self.words
            word.lower = word.form.lower()
            if word.head != ROOT:
                word.parent = self.words[word.head]
                word.parent.children.append(word)
        self.heads.extend([word for word in self.words if word.children])

    @property
    def start_char(self) -> int:
        return self.words[0].start_char

    @property
    def end_char(self) -> int:
        return self.words[-1].end_char

    def arcs(self, *deprels: str) -> list[tuple[Word, Word]]:
        """Give each (head, dependent) pair that has one of these relations."""
        return [
            (word.parent, word) for word in self.words if word.deprel in deprels and word.parent
        ]
