"""Facts as the Python API, the commands and the page give them: each with its evidence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from kgbuild.facts import Modality
from kgbuild.graph.document import Json


@dataclass(frozen=True, slots=True)
class Source:
    """The document that a fact comes from."""

    id: str
    source: str
    record: str | None
    title: str | None
    date: str | None
    url: str | None

    def __str__(self) -> str:
        place = self.source if self.record is None else f"{self.source}#{self.record}"
        return " ".join(", ".join(filter(None, (self.title, self.date, self.url or place))).split())


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    start_char: int
    end_char: int


@dataclass(frozen=True, slots=True)
class Mention(Span):
    """An argument's own words, and the entity that they stand for."""

    entity: str
    name: str
    type: str
    shared: bool  # with other documents


@dataclass(frozen=True, slots=True)
class Facet:
    label: str
    connector: str | None
    detail: Mention | Fact
    confidence: float
    date_from: str | None
    date_to: str | None
    amount: float | None
    unit: str | None


@dataclass(frozen=True, slots=True, repr=False)
class Fact:
    id: str
    text: str
    subject: Mention | Fact | None
    predicate: str  # reads rightly between the subject and the object
    lemma: str
    object: Mention | Fact | None
    facets: tuple[Facet, ...]
    asserted: bool
    negated: bool
    modality: Modality | None
    attributed_to: Mention | None
    cue: str | None
    implied: bool
    confidence: float
    rule: str
    verb: Span | None  # the predicate's words in the document
    sentence: Span
    document: Source = field(compare=False)

    @property
    def qualifiers(self) -> str:
        """Say why the fact is not asserted, or nothing if it is."""
        speaker = f"{self.cue}: {self.attributed_to.name}" if self.attributed_to else self.cue
        return ", ".join(filter(None, ("negated" * self.negated, self.modality, speaker)))

    def mentions(self) -> Iterator[Mention]:
        details = (facet.detail for facet in self.facets)
        for part in (self.subject, self.object, *details, self.attributed_to):
            if part:
                yield from part.mentions() if isinstance(part, Fact) else (part,)

    @property
    def resolved_text(self) -> str:
        """Give the text with names beside its pronouns and descriptions: "she [Ada Orlo] left"."""
        meanings: dict[str, set[str]] = {}
        for mention in self.mentions():
            meanings.setdefault(" ".join(mention.text.split()), set()).add(mention.name)
        text = self.text
        for words, (name, *rivals) in meanings.items():
            if not rivals and name.lower() not in text.lower():
                found = re.search(rf"(?<![\w\[]){re.escape(words)}(?![\w\]])", text, re.IGNORECASE)
                text = f"{text[: found.end()]} [{name}]{text[found.end() :]}" if found else text
        return text

    def __str__(self) -> str:
        return self.resolved_text + (
            "" if self.asserted else f"  [not asserted: {self.qualifiers}]"
        )

    def __repr__(self) -> str:
        return f"<Fact {self}>"


class Facts(list[Fact]):
    """A list that prints a fact to a line, and shows as a table in a notebook."""

    def __repr__(self) -> str:
        return "\n".join(map(str, self)) or "No facts."

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: object) -> str:
            html = (f'<{tag} style="text-align: left">{escape(str(c))}</{tag}>' for c in cells)
            return f"<tr>{''.join(html)}</tr>"

        def facets(fact: Fact) -> str:
            return "; ".join(f"{facet.label}: {facet.detail.text}" for facet in fact.facets)

        head = row("th", "fact", "not asserted", "facets", "confidence", "source")
        rows = (
            row("td", f.resolved_text, f.qualifiers, facets(f), f.confidence, f.document)
            for f in self
        )
        return f'<table class="tex2jax_ignore mathjax_ignore">{head}{"".join(rows)}</table>'


_QUALITIES = (
    "id",
    "text",
    "asserted",
    "negated",
    "modality",
    "cue",
    "implied",
    "confidence",
    "rule",
)


class DocumentFacts:
    """Makes the facts of one document's JSON, as they are asked for."""

    def __init__(self, document: Json) -> None:
        self._document = document
        self._source = Source(*(document[key] for key in Source.__match_args__))
        self._entities = {entity["id"]: entity for entity in document["entities"]}
        self._facts = {fact["id"]: fact for fact in document["facts"]}
        self._made: dict[str, Fact] = {}

    def all(self) -> Facts:
        return Facts(map(self.fact, self._facts))

    def fact(self, key: str) -> Fact:
        if key not in self._made:
            self._made[key] = self._make(self._facts[key])
        return self._made[key]

    def _make(self, fact: Json) -> Fact:
        predicate, speaker = fact["predicate"], fact["attributed_to"]
        return Fact(
            subject=fact["subject"] and self._argument(fact["subject"]),
            predicate=predicate["wording"],
            lemma=predicate["lemma"],
            object=fact["object"] and self._argument(fact["object"]),
            facets=tuple(
                Facet(**f | {"detail": self._argument(f["detail"])}) for f in fact["facets"]
            ),
            attributed_to=speaker and self._mention(speaker),
            verb=None if predicate["start_char"] is None else self._span(predicate),
            sentence=self._span(self._document["sentences"][fact["sentence"]]),
            document=self._source,
            **{key: fact[key] for key in _QUALITIES},
        )

    def _span(self, part: Json) -> Span:
        start, end = part["start_char"], part["end_char"]
        return Span(self._document["text"][start:end], start, end)

    def _argument(self, part: Json) -> Mention | Fact:
        return self.fact(part["fact"]) if "fact" in part else self._mention(part)

    def _mention(self, part: Json) -> Mention:
        entity = self._entities[part["entity"]]
        return Mention(**part, name=entity["name"], type=entity["type"], shared=entity["shared"])
