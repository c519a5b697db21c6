"""Turn words into the arrays that the model reads. Training and inference share this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

UNKNOWN, START, END, MASK = 100, 101, 102, 103  # in BERT's uncased vocabulary
SHAPES = 8
MAX_WORD_PIECES = 6  # a URL or a hash must not crowd its sentence out of the model's window

_SPELLINGS = {
    "``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]",
    "-LCB-": "{", "-RCB-": "}", "…": "...", "—": "--",
}  # fmt: skip
_QUOTES = str.maketrans("“”„«»‘’´ʼ", '"""""\'\'\'\'')
_DIGIT = re.compile(r"\d")

Ints = NDArray[np.int64]


def plain(form: str) -> str:
    """Spell quotation marks, dashes and treebank brackets one way."""
    return _SPELLINGS.get(form) or form.translate(_QUOTES)


def shape(form: str) -> int:
    """Class a word by its capitals and digits, which the uncased encoder cannot see."""
    if _DIGIT.search(form):
        return 1 if form[0].isalpha() else 2
    if form.islower():
        return 3
    if form.isupper():
        return 4 if len(form) > 1 else 5
    if form[0].isupper():
        return 5
    return 6 if form[0].isalpha() else 7


@dataclass(frozen=True, slots=True)
class Encoded:
    """A run of words. `firsts[0]` is the start marker, which stands for the root."""

    pieces: list[int]
    shapes: list[int]
    firsts: list[int]


class Encoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.padding = tokenizer.truncation = None
        self.tokenizer = tokenizer
        self._compiled = tokenizer.compile()
        self.word = lru_cache(maxsize=100_000)(self._word)

    def _word(self, form: str) -> tuple[list[int], list[int]]:
        form = plain(form)[:100]
        encoding = self._compiled.encode(form, add_special_tokens=False, encode_special_tokens=True)
        pieces = encoding.ids or [UNKNOWN]
        if len(pieces) > MAX_WORD_PIECES:
            pieces = pieces[: MAX_WORD_PIECES - 2] + pieces[-2:]
        return pieces, [shape(form)] * len(pieces)

    def encode(self, forms: Sequence[str]) -> Encoded:
        pieces, shapes, firsts = [START], [0], [0]
        for form in forms:
            firsts.append(len(pieces))
            word_pieces, word_shapes = self.word(form)
            pieces += word_pieces
            shapes += word_shapes
        return Encoded([*pieces, END], [*shapes, 0], firsts)


def pad(rows: Sequence[list[int]], value: int = 0) -> Ints:
    width = max(map(len, rows))
    return np.array([row + [value] * (width - len(row)) for row in rows], dtype=np.int64)


def arrays(batch: Sequence[Encoded]) -> dict[str, Ints]:
    return {
        "pieces": pad([run.pieces for run in batch]),
        "shapes": pad([run.shapes for run in batch]),
        "firsts": pad([run.firsts for run in batch]),
    }


def batches(runs: Sequence[Encoded], size: int, padding: float = inf) -> list[list[int]]:
    """Group the indices of runs of like length, at most `size` padded pieces to a group.

    A run starts a new group if it would add more than `padding` to the others.
    """
    groups: list[list[int]] = []
    previous = 0
    for index in sorted(range(len(runs)), key=lambda i: len(runs[i].pieces)):
        count, length = len(groups[-1]) if groups else 0, len(runs[index].pieces)
        if count and (count + 1) * length <= size and count * (length - previous) <= padding:
            groups[-1].append(index)
        else:
            groups.append([index])
        previous = length
    return groups
