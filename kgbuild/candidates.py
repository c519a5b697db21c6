"""What rules and patterns propose, in terms of a sentence's words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from kgbuild.syntax import Word


class Slot(NamedTuple):
    """An argument: the phrase that `word` heads, or else the fact of the clause that it heads."""

    word: Word
    clause: bool = False
    without: tuple[Word, ...] = ()  # branches that are not part of the phrase


class Link(NamedTuple):
    """A facet. `words` spell its connector as the text does: "two days after" for "after"."""

    connector: str | None
    words: tuple[Word, ...]
    detail: Slot


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A fact in the text's own voice, with its coordinations not yet split."""

    rule: str
    head: Word  # where the fact stands in the tree
    lemma: str
    subject: Slot | None
    object: Slot | None = None
    links: tuple[Link, ...] = ()
    predicate: tuple[Word, ...] = ()
    chain: tuple[Word, ...] = ()  # of a clause: "failed", "sell" for "failed to sell"
    passive: bool = False
    agent: Link | None = None

    @property
    def implied(self) -> bool:
        """Say whether no verb in the text states this fact."""
        return not self.chain

    @property
    def slots(self) -> list[Slot]:
        details = (link.detail for link in (*self.links, self.agent) if link)
        return [slot for slot in (self.subject, self.object, *details) if slot]
