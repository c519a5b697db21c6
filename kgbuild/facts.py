"""Documents, and the facts found in them."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Literal, NamedTuple

from kgbuild.candidates import Candidate
from kgbuild.syntax import Word, spell

Modality = Literal["possible", "necessary", "future", "hypothetical", "intended", "questioned"]


def stable_id(*parts: object) -> str:
    joined = "\x1f".join(map(str, parts))
    return blake2b(joined.encode("utf-8", "surrogatepass"), digest_size=10).hexdigest()


@dataclass(frozen=True)
class Document:
    source: str  # its file
    text: str
    record: str | None = None  # its id within a file that holds several
    title: str | None = None
    date: str | None = None
    url: str | None = None
    conllu: str | None = None  # the trees of `text`, when its file came already parsed

    @cached_property
    def id(self) -> str:
        return stable_id(self.source, self.record)

    @property
    def where(self) -> str:
        return self.source if self.record is None else f"{self.source}#{self.record}"


@dataclass(frozen=True, slots=True)
class Phrase:
    """An argument that is a stretch of the text."""

    text: str
    start_char: int
    end_char: int
    head: Word = field(compare=False, repr=False)
    words: list[Word] = field(compare=False, repr=False)
    spelt: str = field(compare=False, repr=False)  # on one line, with single spaces

    @staticmethod
    def of(text: str, head: Word, words: list[Word]) -> Phrase:
        start, end = words[0].start_char, words[-1].end_char
        return Phrase(text[start:end], start, end, head, words, spell(words))

    def __hash__(self) -> int:
        return self.start_char


class Predicate(NamedTuple):
    text: str  # as the document has it; an implied predicate has no offsets
    lemma: str
    passive: bool
    start_char: int | None
    end_char: int | None
    wording: str  # reads rightly between the fact's subject and its object


@dataclass(frozen=True, slots=True, eq=False)
class Facet:
    connector: str | None
    detail: Phrase | Fact
    markers: tuple[Word, ...] = field(repr=False)  # the words of the connector


class Role(NamedTuple):
    """What a facet means: its label, and any values that can be compared."""

    label: str
    confidence: float
    date_from: str | None = None
    date_to: str | None = None
    amount: float | None = None
    unit: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    id: str
    text: str
    sentence: int
    subject: Phrase | Fact | None
    predicate: Predicate
    object: Phrase | Fact | None
    facets: tuple[Facet, ...]
    negated: bool
    modality: Modality | None
    attributed_to: Phrase | None
    cue: str | None
    implied: bool
    confidence: float
    rule: str
    origin: Candidate = field(repr=False)  # the words behind the fact

    @property
    def asserted(self) -> bool:
        """Say whether the text itself commits to this fact."""
        return not (self.negated or self.modality or self.cue)

    @property
    def arguments(self) -> list[Phrase | Fact]:
        details = (facet.detail for facet in self.facets)
        return [part for part in (self.subject, self.object, *details, self.attributed_to) if part]


@dataclass(frozen=True, slots=True, eq=False)
class Entity:
    id: str
    name: str
    type: str
    shared: bool  # with other documents
    aliases: tuple[str, ...] = ()
    related: tuple[tuple[str, Entity], ...] = ()  # "of" and X, for "critics of X"


@dataclass(frozen=True, slots=True)
class Reference:
    """An argument that stands for an argument of an earlier fact: StuffIE's `he<ref#8s>`."""

    mention: Phrase
    slot: str
    antecedent: Fact
    antecedent_slot: str


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that kgbuild found in one document."""

    document: Document
    sentences: list[tuple[int, int]]
    facts: list[Fact]
    roles: dict[Facet, Role]
    mentions: dict[Phrase, Entity]
    names: dict[Phrase, str | None]  # through which each mention got its entity
    references: dict[Fact, list[Reference]]
