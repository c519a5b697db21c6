"""Make an epoch's examples: runs of words as inference will see them, with variation."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from kgbuild.parse.boundaries import sure_starts
from kgbuild.parse.encoding import Encoded, Encoder
from training.parser.corpora import Gold, Paragraph

IGNORED = -100
CLASSED = ("tag", "edit", "name", "kind", "deprel")
MAX_RUN_WORDS = 110

Classes = dict[str, list[str]]


@dataclass(frozen=True)
class Example:
    encoded: Encoded
    targets: dict[str, list[int]]
    vectors: NDArray[np.float16] | None = None  # the teacher's, a row for each word


def classes_of(sentences: Sequence[list[Gold]]) -> Classes:
    classes = {}
    for field in CLASSED:
        counts = Counter(getattr(word, field) for sentence in sentences for word in sentence)
        classes[field] = sorted(label for label, count in counts.items() if label and count >= 3)
    return classes


def runs(paragraph: Paragraph, rng: random.Random) -> Iterator[Paragraph]:
    """Keep together the sentences that only the model can part, and a few that rules can."""
    words = [word for sentence in paragraph for word in sentence]
    sure = set(sure_starts([w.form for w in words], [w.glued for w in words]))
    run: Paragraph = []
    position = 0
    for sentence in paragraph:
        too_long = sum(map(len, run)) + len(sentence) > MAX_RUN_WORDS
        if run and (too_long or rng.random() < (0.96 if position in sure else 0.2)):
            yield run
            run = []
        run.append(sentence)
        position += len(sentence)
    yield run


def _join_hyphens(words: list[Gold]) -> list[Gold]:
    """Make "well-known" one word, as it is in text that others have tokenised."""
    for at in range(len(words) - 2, 0, -1):
        if at + 1 >= len(words) or words[at].form != "-":
            continue
        parts = words[at - 1 : at + 2]
        outer = [word for word in parts if not at <= (word.head or 0) <= at + 2]
        if not (parts[1].glued and parts[2].glued and len(outer) == 1):
            continue
        joined = replace(outer[0], form="".join(w.form for w in parts), edit=None, name=None)
        words = [
            replace(w, head=max(at, w.head - 2)) if w.head and w.head > at else w
            for w in (*words[: at - 1], joined, *words[at + 2 :])
        ]
    return words


def _vary(run: Paragraph, rng: random.Random) -> Paragraph:
    if rng.random() < 0.25:
        run = [_join_hyphens(sentence) for sentence in run]
    last = run[-1]
    if rng.random() < 0.05 and last[-1].form == "." and all(w.head != len(last) for w in last):
        run = [*run[:-1], last[:-1] or last]
    if (recase := recased(rng)) is not str:
        run = [[replace(word, form=recase(word.form)) for word in sentence] for sentence in run]
    return run


def recased(rng: random.Random) -> Callable[[str], str]:
    """Now and then, choose the capitals of a notice or a headline."""
    draw = rng.random()
    return str.upper if draw < 0.025 else str.capitalize if draw < 0.04 else str


def epoch(
    paragraphs: Sequence[Paragraph],
    encoder: Encoder,
    classes: Classes,
    rng: random.Random | None,
) -> list[Example]:
    """Without `rng`, give each sentence alone and unchanged."""
    ids = {field: {label: i for i, label in enumerate(classes[field])} for field in classes}
    if rng:
        chosen = [_vary(run, rng) for paragraph in paragraphs for run in runs(paragraph, rng)]
    else:
        chosen = [[sentence] for paragraph in paragraphs for sentence in paragraph]
    examples = (_example(run, encoder, ids) for run in chosen)
    return [example for example in examples if len(example.encoded.pieces) <= 512]


def _example(run: Paragraph, encoder: Encoder, ids: dict[str, dict[str, int]]) -> Example:
    words = [word for sentence in run for word in sentence]
    targets = {f: [ids[f].get(getattr(word, f), IGNORED) for word in words] for f in CLASSED}
    targets["head"], targets["start"] = [], []
    for sentence in run:
        offset = len(targets["head"])
        for index, word in enumerate(sentence):
            head = word.head
            targets["head"].append(IGNORED if head is None else head and head + offset)
            targets["start"].append(IGNORED if head is None else int(index == 0))
    return Example(encoder.encode([word.form for word in words]), targets)
