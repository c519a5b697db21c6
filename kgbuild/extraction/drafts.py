"""Turn candidates into drafts: one for each conjunct, with phrases built and clauses nested."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extraction import conjuncts
from kgbuild.extraction.conjuncts import Part
from kgbuild.extraction.connectors import clause_link, markers, phrase_link
from kgbuild.extraction.phrases import named, phrase, without_titles
from kgbuild.extraction.qualify import Qualifier
from kgbuild.extraction.stance import Stance
from kgbuild.facts import Phrase
from kgbuild.syntax import Word

MAX_COPIES = 256  # of one candidate; past this, its lists of subjects and objects stay whole


@dataclass(frozen=True, slots=True, eq=False)
class Draft:
    """One fact, still in the text's voice."""

    candidate: Candidate
    stance: Stance
    speaker: Phrase | None
    subject: Argument | None
    object: Argument | None
    agent: Argument | None
    facets: tuple[tuple[Link, Argument], ...]
    quoted: bool  # it stands within quotation marks
    excluded: bool  # one of its phrases negates it: "but not B"


Argument = Phrase | Draft


class Drafter:
    """The drafts of one sentence's candidates."""

    def __init__(self, text: str, candidates: Sequence[Candidate], qualifier: Qualifier) -> None:
        self._text, self._candidates = text, candidates
        self._qualifier = qualifier
        self._phrases: dict[Part, Phrase] = {}
        self._drafts: dict[Candidate, list[Draft]] = {}
        self._at: dict[Word, list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            if candidate.rule == "verbless_clause":
                self._at[candidate.head].append(candidate)
            for word in candidate.chain:
                self._at[word].append(candidate)

    def all_drafts(self) -> list[Draft]:
        return [draft for candidate in self._candidates for draft in self._drafts_of(candidate)]

    def _drafts_of(self, candidate: Candidate) -> list[Draft]:
        if candidate not in self._drafts:
            self._drafts[candidate] = []  # a clause never contains itself
            self._drafts[candidate] = self._expand(candidate)
        return self._drafts[candidate]

    def _expand(self, candidate: Candidate) -> list[Draft]:
        agent = candidate.agent.detail if candidate.agent else None
        options = [
            self._options(candidate.subject, candidate, conjuncts.has_joint_subject(candidate)),
            self._options(candidate.object, candidate, conjuncts.has_joint_object(candidate)),
            self._options(agent, candidate, False),
        ]
        if prod(map(len, options)) > MAX_COPIES:
            slots = (candidate.subject, candidate.object, agent)
            options = [self._options(slot, candidate, True)[:MAX_COPIES] for slot in slots]
        stance = self._qualifier.stance(candidate)
        speaker = self._phrase(_parts(stance.speaker, joint=True)[0]) if stance.speaker else None
        facets = tuple(facet for link in candidate.links for facet in self._facets(link, candidate))
        quoted = self._qualifier.is_quoted(candidate)
        drafts = []
        for (subject, no_subject), (object_, no_object), (doer, no_doer) in product(*options):
            excluded = no_subject or no_object or no_doer
            own = stance._replace(negated=True) if excluded else stance
            drafts.append(
                Draft(candidate, own, speaker, subject, object_, doer, facets, quoted, excluded)
            )
        return drafts

    def _options(
        self, slot: Slot | None, candidate: Candidate, joint: bool
    ) -> Sequence[tuple[Argument | None, bool]]:
        """Give the arguments that fill a slot in turn, and whether each negates the fact."""
        if slot is None:
            return [(None, False)]
        if slot.clause and (nested := self._nested(slot.word, candidate)):
            return [(draft, False) for draft in nested]
        parts = _parts(slot, joint)
        return [(self._phrase(part), conjuncts.is_denied(part.slot.word)) for part in parts]

    def _facets(self, link: Link, candidate: Candidate) -> list[tuple[Link, Argument]]:
        first = link.detail.word
        facets: list[tuple[Link, Argument]] = []
        if link.detail.clause:
            for draft in self._nested(first, candidate):
                own = clause_link(draft.candidate.chain[0]) if draft.candidate.chain else link
                facets.append((own if own.words and own.detail.word is not first else link, draft))
        if facets:
            return facets
        joint = conjuncts.is_joint_facet(link.connector, candidate)
        for part in _parts(link.detail, joint):
            word = part.slot.word
            if word is first or not conjuncts.is_denied(word):
                own = phrase_link(word) if word is not first and markers(word, "case") else link
                facets.append((own, self._phrase(part if own is link else Part(own.detail))))
        return facets

    def _nested(self, word: Word, asker: Candidate) -> list[Draft]:
        """Give the drafts of the clause at `word`, and of the clauses coordinated with it."""
        outer = [c for copula in word.dependents("cop") for c in self._at.get(copula, ())]
        found = outer if outer and asker not in outer else self._at.get(word, [])
        drafts = [draft for candidate in found for draft in self._drafts_of(candidate)]
        if asker.rule != "result":
            for other in word.dependents("conj"):
                drafts += self._nested(other, asker) if other not in asker.chain else []
        return drafts

    def _phrase(self, part: Part) -> Phrase:
        if part not in self._phrases:
            slot = part.slot if part.joint else without_titles(part.slot)
            self._phrases[part] = Phrase.of(self._text, slot.word, phrase(slot, joint=part.joint))
        return self._phrases[part]


def _parts(slot: Slot, joint: bool) -> list[Part]:
    """Split a slot, and put names for their descriptions: "two firms, Acme and Beta,"."""
    parts = []
    for part in conjuncts.split(slot, joint):
        name = part.slot if part.joint else named(part.slot)
        parts += [part] if name is part.slot else conjuncts.split(name, joint)
    return parts
