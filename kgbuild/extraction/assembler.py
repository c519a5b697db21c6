"""Make facts of one sentence's drafts: turn passives round, give ids, and drop duplicates."""

from collections.abc import Sequence

from kgbuild.candidates import Candidate
from kgbuild.extraction.confidence import confidence
from kgbuild.extraction.drafts import Argument, Draft
from kgbuild.extraction.lexicon import VERBS
from kgbuild.extraction.predicates import predicate_of, verb_group
from kgbuild.extraction.wording import sentence_of
from kgbuild.facts import Document, Facet, Fact, Phrase, stable_id

_VAGUE = ("others", "more", "so on")


class Assembler:
    def __init__(self, document: Document, sentence: int) -> None:
        self._text, self._document_id = document.text, document.id
        self._sentence = sentence
        self._made: dict[Draft, Fact] = {}
        self._by_id: dict[str, Fact] = {}

    def facts(self, drafts: Sequence[Draft]) -> list[Fact]:
        for draft in filter(_stands_alone, drafts):
            self._fact(draft)
        return sorted(self._by_id.values(), key=lambda fact: fact.origin.head.index)

    def _fact(self, draft: Draft) -> Fact:
        if draft not in self._made:
            fact = self._build(draft)
            self._made[draft] = self._by_id.setdefault(fact.id, fact)
        return self._made[draft]

    def _argument(self, argument: Argument) -> Phrase | Fact:
        return self._fact(argument) if isinstance(argument, Draft) else argument

    def _build(self, draft: Draft) -> Fact:
        candidate, stance = draft.candidate, draft.stance
        subject, object_, agent = (
            self._argument(a) if a else None for a in (draft.subject, draft.object, draft.agent)
        )
        facets = [
            Facet(link.connector, self._argument(detail), link.words)
            for link, detail in draft.facets
        ]
        if agent:
            subject, object_, facets = _turned(candidate, subject, object_, agent, facets)
        verbs = verb_group(draft)
        predicate = predicate_of(draft, verbs, self._text)
        parts = [_key(part) for part in (subject, object_, *(facet.detail for facet in facets))]
        return Fact(
            id=stable_id(self._document_id, candidate.lemma, predicate.start_char, *parts),
            text=sentence_of(draft, verbs),
            sentence=self._sentence,
            subject=subject,
            predicate=predicate,
            object=object_,
            facets=tuple(facets),
            negated=stance.negated,
            modality=stance.modality,
            attributed_to=draft.speaker,
            cue=stance.cue,
            implied=candidate.implied,
            confidence=confidence(candidate),
            rule=candidate.rule,
            origin=candidate,
        )


def _stands_alone(draft: Draft) -> bool:
    """Say whether a draft is worth a fact even if no other fact points at it."""
    if draft.subject is None and draft.agent is None:
        return False
    phrases = [part for part in (draft.subject, draft.object) if isinstance(part, Phrase)]
    if len(phrases) == 2 and phrases[0] == phrases[1]:
        return False
    if any(part.head.xpos in ("WP", "WRB", "WDT") and len(part.words) == 1 for part in phrases):
        return draft.stance.modality == "questioned"  # "what", "who": nothing is said of anything
    candidate = draft.candidate
    if candidate.implied:
        return all(any(map(str.isalpha, p.text)) and p.text not in _VAGUE for p in phrases)
    if candidate.head.upos == "AUX" and candidate.head.deprel == "conj":  # "and has been for years"
        return draft.object is not None
    told = any(link.connector or isinstance(detail, Phrase) for link, detail in draft.facets)
    if draft.object or draft.agent or told:
        return True
    # "It did", "you know" and "he said" lack what they are about.
    return candidate.head.upos != "AUX" and candidate.lemma not in VERBS["needing_more"]


def _turned(
    candidate: Candidate,
    patient: Phrase | Fact | None,
    retained: Phrase | Fact | None,
    agent: Phrase | Fact,
    facets: list[Facet],
) -> tuple[Phrase | Fact, Phrase | Fact | None, list[Facet]]:
    """Make the agent of a passive the subject."""
    if patient is None or retained is None or candidate.object is None:
        return agent, patient or retained, facets
    if candidate.object.word.deprel in ("obj", "ccomp"):  # "was given a prize by"
        dummy = isinstance(patient, Phrase) and patient.head.deprel == "expl"
        return agent, retained, facets if dummy else [Facet("to", patient, ()), *facets]
    return agent, patient, [Facet(None, retained, ()), *facets]  # "was elected mayor by"


def _key(part: Phrase | Fact | None) -> object:
    if isinstance(part, Phrase):
        return part.start_char, part.end_char, part.text
    return part and part.id
