"""Record the choices that the resolver faces, with the answers that the gold mentions give."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kgbuild.resolve.chains import Chains
from kgbuild.resolve.features import anaphor_features, pair_features
from kgbuild.resolve.mentions import Mention
from kgbuild.resolve.scorer import Floats, Scorer
from training.coreference.corpora import Annotated


@dataclass(frozen=True)
class Choice:
    corpus: str
    gender: str | None
    vectors: Floats  # of the anaphor, then of each candidate
    features: list[list[str]]
    named: list[bool]
    right: list[bool]  # for each candidate, and last for none


def choices(documents: Iterable[Annotated], scorer: Scorer) -> list[Choice]:
    """Run the resolver as it is, so that the features have the errors that it really makes."""
    found: list[Choice] = []
    for document in documents:
        document.coreference(scorer).chains(_Recorder(document, found).observe)
    return found


class _Recorder:
    def __init__(self, document: Annotated, found: list[Choice]) -> None:
        self._document, self._found = document, found
        self._entities = document.entities()

    def _entity(self, mention: Mention) -> str | None:
        return next(filter(None, map(self._entities.get, (mention.head, *mention.name))), None)

    def _answers(self, anaphor: Mention, found: list[Mention], chains: Chains) -> list[bool] | None:
        corpus, entity = self._document.corpus, self._entities.get(anaphor.head)
        if corpus == "gap":  # only one pronoun and two names are labelled
            if entity != "Pronoun":
                return None
            known = [{self._entity(m) for m in chains[other].mentions} for other in found]
            if sum(span[2] == "Pronoun" for span in self._document.spans) == 1:
                return [*(not entities & {"A", "B"} for entities in known), True]
            right = ["Pronoun" in entities for entities in known]
            return [*right, False] if any(right) else None
        if corpus == "litbank" and entity is None:  # only people and places are labelled
            return None
        right = [entity is not None and self._entity(other) == entity for other in found]
        return [*right, not any(right)]

    def observe(self, anaphor: Mention, found: list[Mention], chains: Chains) -> None:
        right = self._answers(anaphor, found, chains)
        if right is not None:
            own = anaphor_features(anaphor)
            self._found.append(
                Choice(
                    self._document.corpus,
                    anaphor.gender,
                    np.array([self._vector(mention) for mention in (anaphor, *found)], np.float16),
                    [own + pair for pair in pair_features(anaphor, found, chains)],
                    [mention.form == "name" for mention in found],
                    right,
                )
            )

    def _vector(self, mention: Mention) -> Floats:
        vectors = self._document.sentences[mention.sentence][0].vectors
        assert vectors is not None
        row: Floats = vectors[mention.head.index]
        return row
