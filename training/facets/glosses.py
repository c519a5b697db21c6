"""Label dictionary glosses from WordNet (StuffIE, Algorithms 6 and 7)."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from kgbuild import pipeline
from kgbuild.facts import Document
from kgbuild.label.features import Vectors
from kgbuild.options import Options
from kgbuild.syntax import Word
from training.facets.wordnet import WordNet

FIRST_THRESHOLD, THRESHOLD_STEP = 0.7, 0.2  # each recursion asks for more similar words
_DICTIONARY_WORDS = frozenset({"use", "indicate", "denote", "express", "introduce", "be", "have"})


def context(noun: str, wordnet: WordNet, threshold: float = FIRST_THRESHOLD) -> set[str]:
    """Algorithm 6: a label's synonyms, the similar words of its glosses, and their contexts."""
    words = {noun}
    for sense in wordnet.senses(noun) if threshold == FIRST_THRESHOLD else wordnet.senses(noun)[:1]:
        synset = wordnet.synsets[sense]
        for word in filter(None, map(wordnet.noun_form, synset.gloss)):
            if any(wordnet.wu_palmer(sense, other) >= threshold for other in wordnet.senses(word)):
                words.add(word)
        for synonym in set(synset.words) - words:
            deeper = threshold + THRESHOLD_STEP
            words |= context(synonym, wordnet, deeper) if deeper < 1 else {synonym}
    return words


@cache
def _vector(word: str) -> Vectors:
    sentence = next(pipeline.parse(Document("", word), Options(pretokenized=True)))
    assert sentence.vectors is not None
    unit: Vectors = sentence.vectors[0] / np.linalg.norm(sentence.vectors[0])
    return unit


class GlossLabeller:
    def __init__(self, nouns: Mapping[str, list[str]], wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._nouns = nouns
        self._contexts = {
            label: set().union(*(context(noun, wordnet) for noun in seeds))
            for label, seeds in nouns.items()
        }

    def label(self, gloss: str) -> tuple[str | None, bool]:
        """Algorithm 7. Also say whether the gloss shares a word with its label's context."""
        words = [
            (word, noun)
            for sentence in pipeline.parse(Document("", gloss), Options())
            for word in sentence.words
            if word.upos in ("NOUN", "VERB", "ADJ") and word.lemma.lower() not in _DICTIONARY_WORDS
            if (noun := self._wordnet.noun_form(word.lemma.lower()))
        ]

        def overlap(weight: Callable[[Word], float]) -> Callable[[str], float]:
            return lambda label: sum(
                weight(w) for w, noun in words if noun in self._contexts[label]
            )

        def pairwise(label: str) -> float:
            pairs = [(noun, seed) for _, noun in words for seed in self._nouns[label]]
            return sum(self._similarity(*pair) for pair in pairs) / max(len(pairs), 1)

        measures = (
            overlap(lambda _: 1),
            overlap(_edge_closeness),
            overlap(_word_closeness),
            pairwise,
        )
        best = list(self._contexts)
        for measure in measures:
            scores = {label: measure(label) for label in best}
            best = [label for label in best if scores[label] == max(scores.values())]
            if len(best) == 1:
                return best[0], measures[0](best[0]) > 0
        return None, False

    def _similarity(self, one: str, two: str) -> float:
        return (self._wordnet.similarity(one, two) + float(_vector(one) @ _vector(two))) / 2


def _edge_closeness(word: Word) -> float:
    return 1 / (1 + len(list(word.ancestors())))


def _word_closeness(word: Word) -> float:
    *_, root = (word, *word.ancestors())
    return 1 / (1 + abs(word.index - root.index))
