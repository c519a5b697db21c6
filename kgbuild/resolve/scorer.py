"""The antecedent scorer: one hidden layer over two word vectors and the pair's features."""

from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kgbuild import weights
from kgbuild.resolve.chains import Chains
from kgbuild.resolve.features import anaphor_features, pair_features
from kgbuild.resolve.mentions import Mention

SURE_OF_GENDER = 2.0  # log odds

Floats = NDArray[np.float32]


class Scorer:
    def __init__(self, features: Sequence[str], arrays: weights.Arrays) -> None:
        self._rows = {feature: row for row, feature in enumerate(features, 1)}  # 0 is unknown
        self._arrays = arrays
        self._width = len(arrays["output"])

    @classmethod
    def load(cls, path: Path) -> "Scorer":
        manifest, arrays = weights.load(path.read_bytes(), path)
        return cls(manifest["features"], arrays)

    def read(self, vectors: Sequence[Floats]) -> Floats:
        """Reduce word vectors to what the scorer needs: as antecedent, as anaphor, and gender."""
        reduced: Floats = (
            np.concatenate(vectors) @ self._arrays["projection"] + self._arrays["bias"]
        )
        return reduced

    def gender(self, mention: Mention) -> str | None:
        odds = 0 if mention.vector is None else mention.vector[-1]
        return None if abs(odds) < SURE_OF_GENDER else "female" if odds > 0 else "male"

    def chances(self, anaphor: Mention, found: Sequence[Mention], chains: Chains) -> list[float]:
        """Give the chance of each candidate. What is left is the chance of none."""
        width, own = self._width, anaphor_features(anaphor)
        features = chain(own, *pair_features(anaphor, found, chains))
        rows = self._arrays["features"].take(list(map(self._rows.get, features, repeat(0))), 0)
        vectors = np.array([mention.vector for mention in (anaphor, *found)])
        hidden = rows[len(own) :].reshape(len(found), -1, width).sum(1) + vectors[1:, :width]
        hidden += rows[: len(own)].sum(0) + vectors[0, width:-1]
        scores = np.maximum(hidden, 0) @ self._arrays["output"]
        if anaphor.gender:
            odds = vectors[1:, -1] * (1 if anaphor.gender == "female" else -1)
            named = [mention.form == "name" for mention in found]
            scores += np.minimum(odds, 0) * named * self._arrays["agreement"]
        chances: list[float] = weights.softmax(np.append(scores, 0))[:-1].tolist()
        return chances
