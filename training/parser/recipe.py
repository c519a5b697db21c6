"""The stages: a teacher and a small network on the gold data, then smaller and smaller students."""

import pickle
import random
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch

from kgbuild.parse.encoding import Encoder
from training.parser import corpora, pretrained, silver
from training.parser.examples import Example, classes_of, epoch
from training.parser.fit import Schedule, batched, fit
from training.parser.network import Network
from training.parser.pruning import pruned
from training.parser.titles import Titles

NAME_SHARE = 0.15  # drawn anew for each epoch
PRUNING_STEPS = 80
BASE = Schedule(epochs=13, batch_pieces=800, encoder_rate=3e-4, head_rate=1.5e-3, masked_share=0.06)
TEACHER = Schedule(
    epochs=5, batch_pieces=1000, encoder_rate=1.3e-4, head_rate=1e-3, masked_share=0.02
)


class Stage(NamedTuple):
    cuts: dict[str, Any]  # from the stage before
    silver_share: float  # drawn anew for each epoch
    schedule: Schedule


STUDENTS = {
    "medium": Stage({"heads": 8, "neurons": 768}, 0.2, Schedule(9, 1600, 6e-4, 1e-3, 0.03)),
    "student": Stage({"heads": 6, "neurons": 448}, 0.2, Schedule(12, 1600, 6e-4, 1e-3, 0.03)),
    "final": Stage({"layers": 5, "activation": "relu"}, 0.4, Schedule(17, 1600, 5e-4, 8e-4, 0.03)),
}


class Recipe:
    """Each stage keeps a checkpoint in `folder`, and resumes from it."""

    def __init__(self, data: Path, folder: Path) -> None:
        self._data, self._folder = data, folder
        self._trees = [
            p for name in ("ewt", "gum") for p in corpora.treebank(data / name / "train.conllu")
        ]
        self._names = corpora.name_corpora(data)
        self._classes = classes_of(
            [*(s for paragraph in self._trees for s in paragraph), *self._names]
        )
        self._titles = Titles(self._names)

    def _gold(self, encoder: Encoder, rng: random.Random) -> list[Example]:
        names = [
            [sentence] for sentence in rng.sample(self._names, int(NAME_SHARE * len(self._names)))
        ]
        trees = [
            [self._titles.vary(sentence, rng) for sentence in paragraph]
            for paragraph in self._trees
        ]
        return epoch([*trees, *names], encoder, self._classes, rng)

    def _dev(self, encoder: Encoder) -> dict[str, list[Example]]:
        return {
            name: epoch(
                corpora.treebank(self._data / name / "dev.conllu"), encoder, self._classes, None
            )
            for name in ("ewt", "gum")
        }

    def _fine_tuned(self, name: str, stage: str, schedule: Schedule) -> Network:
        torch.manual_seed(0)
        encoder, network = pretrained.encoder(name), pretrained.network(name, self._classes)
        fit(
            network,
            schedule,
            lambda rng: self._gold(encoder, rng),
            self._dev(encoder),
            self._folder / f"{stage}.pt",
        )
        return network

    def base(self) -> Network:
        return self._fine_tuned(pretrained.SMALL, "base", BASE)

    def lessons(self) -> list[silver.Lesson]:
        path = self._folder / "lessons.pickle"
        if not path.exists():
            teacher = self._fine_tuned(pretrained.LARGE, "teacher", TEACHER)
            taught = list(silver.lessons(self._data, teacher, pretrained.encoder(pretrained.LARGE)))
            path.with_suffix(".part").write_bytes(pickle.dumps(taught))
            path.with_suffix(".part").replace(path)
        with path.open("rb") as file:
            return list(pickle.load(file))

    def student(self) -> Network:
        taught, encoder, network = self.lessons(), pretrained.encoder(pretrained.SMALL), self.base()

        def mixed(share: float, rng: random.Random) -> list[Example]:
            return self._gold(encoder, rng) + silver.drawn(taught, share, encoder, rng)

        for stage, (cuts, share, schedule) in STUDENTS.items():
            rng, draw = random.Random(stage), partial(mixed, share)
            steps = rng.sample(batched(draw(rng), 500), PRUNING_STEPS)
            network = pruned(network, network.size._replace(vector_layer=4, **cuts), steps)
            network.pieces.requires_grad_(True)  # there is now enough text to learn them from
            fit(network, schedule, draw, self._dev(encoder), self._folder / f"{stage}.pt")
        return network
