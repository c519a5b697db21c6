"""The built-in parser: text in, sentences out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from kgbuild.parse.model import Model, Reading
from kgbuild.parse.repairs import repair
from kgbuild.parse.runs import Run, pieces, pretokenized_runs, raw_runs
from kgbuild.parse.tokens import Token
from kgbuild.syntax import ROOT, Sentence, Word

WINDOW_RUNS = 200  # read together, so that a book never has all its vectors in memory
MAX_SENTENCE_WORDS = 1000  # only text without punctuation gets here; it goes on as a new sentence
_NOMINAL = frozenset({"NOUN", "PROPN", "NUM", "PRON"})


class Parser:
    def __init__(self, folder: Path) -> None:
        self._model = Model(folder)

    def parse(self, text: str, pretokenized: bool = False) -> Iterator[Sentence]:
        cut = pretokenized_runs if pretokenized else raw_runs
        for opens, reading in self._read(cut(text, self._model.encoder)):
            repair(reading.words)
            yield Sentence(reading.words, opens, reading.vectors)

    def annotate(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Add names, kinds, vectors and any missing tags to trees that came from elsewhere."""
        for sentence in sentences:
            tokens = [Token(w.form, w.start_char, w.end_char) for w in sentence.words]
            runs = pieces(tokens, self._model.encoder, opens=False, splittable=False)
            readings = [reading for _, reading in self._read(runs)]
            guesses = (word for reading in readings for word in reading.words)
            words = [_filled(*pair) for pair in zip(sentence.words, guesses, strict=True)]
            vectors = np.concatenate([reading.vectors for reading in readings])
            yield Sentence(words, sentence.opens_paragraph, vectors)

    def _read(self, runs: Iterator[Run]) -> Iterator[tuple[bool, Reading]]:
        held: tuple[bool, Reading] | None = None
        while window := list(islice(runs, WINDOW_RUNS)):
            for run, readings in zip(window, self._model.read(window), strict=True):
                for number, reading in enumerate(readings):
                    continues = run.continues and number == 0
                    if held and continues and len(held[1].words) < MAX_SENTENCE_WORDS:
                        held = held[0], _joined(held[1], reading)
                        continue
                    if held:
                        yield held
                    held = run.opens_paragraph and number == 0, reading
        if held:
            yield held


def _filled(word: Word, guess: Word) -> Word:
    missing = {f: getattr(guess, f) for f in ("lemma", "upos", "xpos") if getattr(word, f) == "_"}
    if word.feats == "_" and "xpos" in missing:
        missing["feats"] = guess.feats
    return replace(word, name=guess.name, kind=guess.kind, **missing)


def _joined(first: Reading, second: Reading) -> Reading:
    """Hang a later piece of a long sentence on the list or the clause that the cut left open."""
    words = first.words
    last = next((i for i in reversed(range(len(words))) if words[i].upos != "PUNCT"), 0)
    frontier = [last]
    while words[frontier[-1]].head != ROOT:
        frontier.append(words[frontier[-1]].head)
    root = next(word for word in second.words if word.head == ROOT)
    lists = [words[i].head for i in frontier if words[i].deprel == "conj"]
    clauses = [i for i in frontier if words[i].deprel in ("ccomp", "root")]
    anchor = lists[-1] if lists and root.upos in _NOMINAL else clauses[0]
    later = [
        replace(word, head=anchor, deprel="conj", arc_probability=0.5)
        if word is root
        else replace(word, head=word.head + len(words))
        for word in second.words
    ]
    return Reading(words + later, np.concatenate([first.vectors, second.vectors]))
