"""Propose the facts of the learned patterns: relations that nouns carry, and no verb states."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extraction.conjuncts import is_denied
from kgbuild.extraction.lexicon import NOUNS
from kgbuild.extraction.matcher import Match, Pattern
from kgbuild.extraction.phrases import in_one_name, is_honorific
from kgbuild.syntax import Sentence, Word, in_order, spell

FILE = Path(__file__).with_name("patterns.toml")


@dataclass(frozen=True)
class Learned:
    """`template` is "arg1; be; arg2", "arg1; be arg2 of; arg3" or "arg1; be; _; in arg2"."""

    name: str
    pattern: Pattern
    template: str

    def propose(self, top: Word) -> Iterator[tuple[Match, Candidate]]:
        for match in self.pattern.matches(top):
            words = in_order(match.values())
            cut = any(in_one_name(*pair) for pair in pairwise(words))  # "Royal Society Fellow"
            if not cut and not is_honorific(match["arg2"]) and not is_denied(match["arg1"]):
                yield match, self._candidate(match)

    def _candidate(self, match: Match) -> Candidate:
        def slot(node: str) -> Slot:
            below = tuple(word for word in match.values() if word.parent is match[node])
            return Slot(match[node], without=below)

        subject, predicate, object_, *facets = self.template.split("; ")
        lemma = predicate.replace("arg2", _relation(match["arg2"], match))
        links = tuple(Link(how, (), slot(node)) for how, node in map(str.split, facets))
        what = None if object_ == "_" else slot(object_)
        return Candidate(f"pattern:{self.name}", match["arg2"], lemma, slot(subject), what, links)


def _relation(noun: Word, match: Match) -> str:
    """Keep the modifiers that change what the noun means: "former deputy leader"."""
    before = [w for w in noun.dependents("compound", "amod") if w.index < noun.index]
    kept = [
        part
        for word in before
        if word not in match.values()
        and (
            word.lower in NOUNS["role_changing"]
            or (word.name == "O" and (word.deprel == "compound" or word.form.istitle()))
        )
        for part in word.subtree()
    ]
    lead = spell(in_order(kept)).lower()
    return f"{lead}{'' if not lead or lead.endswith('-') else ' '}{noun.lemma.lower()}"


@cache
def _learned() -> list[Learned]:
    entries = tomllib.loads(FILE.read_text(encoding="utf-8")).get("pattern", [])
    return [Learned(e["name"], Pattern.read(e["arcs"]), e["template"]) for e in entries]


def learned_patterns(sentence: Sentence) -> Iterator[Candidate]:
    """Read "Iraq's president, Ghazi al-Yawar" as (Ghazi al-Yawar; be president of; Iraq)."""
    for top in sentence.heads:
        if top.upos in ("NOUN", "PROPN"):
            deprels = {child.deprel for child in top.children}
            for learned in _learned():
                if learned.pattern.needs in deprels:
                    yield from (candidate for _, candidate in learned.propose(top))
