"""Run the bundled ONNX model on runs of tokens."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kgbuild.parse.encoding import Encoder, arrays, batches
from kgbuild.parse.lemmas import INFLECTED, lemma_of
from kgbuild.parse.runs import Run
from kgbuild.parse.trees import best_tree
from kgbuild.syntax import ROOT, Word

BATCH_PIECES = 256  # larger batches fall out of the cache and run slower
BATCH_PADDING = 8  # pieces that cost as much as one more call
_SLOWER = ["SkipLayerNormFusion"]  # than the two operators that it joins


class Outputs(NamedTuple):
    """The model's outputs for a batch, a row for each run. Column 0 is the root."""

    tag: NDArray[np.int64]
    edits: NDArray[np.int64]  # the likeliest few
    name: NDArray[np.int64]
    kind: NDArray[np.int64]
    start: NDArray[np.bool_]
    arcs: NDArray[np.float32]  # log probabilities
    as_dependent: NDArray[np.float32]
    as_head: NDArray[np.float32]
    vectors: NDArray[np.float32]


class Reading(NamedTuple):
    """One sentence's words, not yet linked, and their vectors."""

    words: list[Word]
    vectors: NDArray[np.float32]


def _session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # processes use the cores
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(
        path, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOWER
    )


class Model:
    def __init__(self, folder: Path) -> None:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        self.encoder = Encoder(Tokenizer.from_file(str(folder / "tokenizer.json")))
        self._network = _session(folder / "network.onnx")
        self._labeller = _session(folder / "labeller.onnx")
        self._classes: dict[str, list[str]] = manifest["classes"]
        self._tags = [tag.split(" ") for tag in self._classes["tag"]]
        self._lexicon: dict[str, str] = manifest["lemmas"]
        self._lemma = lru_cache(maxsize=100_000)(self._find_lemma)

    def read(self, runs: Sequence[Run]) -> list[list[Reading]]:
        """Give the sentences of each run.

        Int8 scales depend on the whole batch, so the runs must all come from one document.
        """
        encoded = [self.encoder.encode([token.form for token in run.tokens]) for run in runs]
        groups = batches(encoded, BATCH_PIECES, BATCH_PADDING)
        inputs = [arrays([encoded[index] for index in group]) for group in groups]
        outputs = [Outputs(*self._network.run(Outputs._fields, batch)) for batch in inputs]
        readings: dict[int, list[Reading]] = {}
        for group, batch in zip(groups, outputs, strict=True):
            readings.update(zip(group, self._decode([runs[i] for i in group], batch), strict=True))
        return [readings[index] for index in range(len(runs))]

    def _decode(self, runs: list[Run], outputs: Outputs) -> Iterator[list[Reading]]:
        heads = np.zeros_like(outputs.tag)
        bounds = [_sentence_bounds(run, outputs.start[row]) for row, run in enumerate(runs)]
        for row, spans in enumerate(bounds):
            for start, end in spans:
                heads[row, start:end] = _heads(outputs.arcs[row], start, end)
        rows = np.arange(len(runs))[:, None]
        pairs = {"dependents": outputs.as_dependent, "heads": outputs.as_head[rows, heads]}
        (deprels,) = self._labeller.run(None, pairs)
        chances = np.exp(outputs.arcs[rows, np.arange(heads.shape[1]), heads])
        edits = outputs.edits.view(f"V{outputs.edits.strides[1]}")[..., 0]  # as one cache key
        columns = (outputs.tag, edits, heads, deprels, chances, outputs.name, outputs.kind)
        for row, (run, spans) in enumerate(zip(runs, bounds, strict=True)):
            cells = list(zip(*(column[row].tolist() for column in columns), strict=True))
            yield [
                Reading(self._words(run, cells, start, end), outputs.vectors[row, start:end])
                for start, end in spans
            ]

    def _words(self, run: Run, cells: list[tuple[Any, ...]], start: int, end: int) -> list[Word]:
        deprels, names, kinds = (
            self._classes["deprel"],
            self._classes["name"],
            self._classes["kind"],
        )
        words = []
        for token, cell in zip(run.tokens[start - 1 : end - 1], cells[start:end], strict=True):
            tag, edits, head, deprel, chance, name, kind = cell
            upos, xpos, feats = self._tags[tag]
            form, first, last = token.form, token.start_char, token.end_char
            lemma = self._lemma(form, xpos, edits if xpos in INFLECTED else b"")
            head, deprel = (head - start, deprels[deprel]) if head else (ROOT, "root")
            words.append(
                Word(
                    form,
                    first,
                    last,
                    lemma,
                    upos,
                    xpos,
                    feats,
                    head,
                    deprel,
                    chance,
                    names[name],
                    kinds[kind],
                )
            )
        return words

    def _find_lemma(self, form: str, xpos: str, edits: bytes) -> str:
        spelt = [self._classes["edit"][edit] for edit in np.frombuffer(edits, np.int64)]
        return lemma_of(form, xpos, spelt, self._lexicon, self._is_word)

    def _is_word(self, form: str) -> bool:
        return len(self.encoder.word(form)[0]) == 1


def _heads(arcs: NDArray[np.float32], start: int, end: int) -> list[int]:
    if start == 1:
        return best_tree(arcs[:end, :end])[1:]
    nodes = [0, *range(start, end)]
    return [nodes[head] for head in best_tree(arcs[nodes][:, nodes])[1:]]


def _sentence_bounds(run: Run, starts: NDArray[np.bool_]) -> list[tuple[int, int]]:
    tokens = run.tokens
    inner = (starts[2 : len(tokens) + 1].nonzero()[0] + 2).tolist() if run.splittable else []
    spaced = [at for at in inner if tokens[at - 2].end_char < tokens[at - 1].start_char]
    return list(pairwise([1, *spaced, len(tokens) + 1]))
