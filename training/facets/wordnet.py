"""WordNet's nouns, read from its database files, with the Wu and Palmer similarity."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SENSES = 3  # of each word; the rarer ones bring only noise


@dataclass(frozen=True)
class Synset:
    words: list[str]
    gloss: list[str]
    hypernyms: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        self._senses: dict[str, list[str]] = {}
        self._derived: dict[str, list[str]] = defaultdict(list)
        for fields, _ in _lines(folder / "index.noun"):
            self._senses[fields[0]] = fields[-int(fields[2]) :][:SENSES]
        for part in ("noun", "verb", "adj"):
            for fields, gloss in _lines(folder / f"data.{part}"):
                count = int(fields[3], 16)
                words = [word.lower() for word in fields[4 : 4 + 2 * count : 2]]
                rest = fields[5 + 2 * count :]
                pointers = [
                    (s, to)
                    for s, to, kind in zip(rest[::4], rest[1::4], rest[2::4], strict=False)
                    if kind == "n"
                ]
                if part == "noun":
                    above = [to for symbol, to in pointers if symbol in ("@", "@i")]
                    self.synsets[fields[0]] = Synset(
                        words, re.findall("[a-z]+", gloss.split('"')[0]), above
                    )
                else:
                    for word in words:
                        self._derived[word] += [to for symbol, to in pointers if symbol == "+"]
        self.similarity = cache(self._similarity)
        self._depths = cache(self._find_depths)

    def senses(self, noun: str) -> list[str]:
        return self._senses.get(noun, [])

    def noun_form(self, word: str) -> str | None:
        """Give a word as a noun: itself, or the noun that it derives from."""
        for form in (word, word.removesuffix("s")):
            if form in self._senses and len(form) > 2:
                return form
        derived = self._derived.get(word)
        return self.synsets[derived[0]].words[0] if derived else None

    def _find_depths(self, synset: str) -> dict[str, int]:
        """Give the depth of a synset and of each of its ancestors."""
        depths: dict[str, int] = {}
        for above in self.synsets[synset].hypernyms:
            depths |= self._depths(above)
        return depths | {synset: max(depths.values(), default=0) + 1}

    def wu_palmer(self, one: str, two: str) -> float:
        first, second = self._depths(one), self._depths(two)
        shared = max((first[synset] for synset in first.keys() & second.keys()), default=0)
        return 2 * shared / (first[one] + second[two])

    def _similarity(self, one: str, two: str) -> float:
        pairs = ((a, b) for a in self.senses(one) for b in self.senses(two))
        return max((self.wu_palmer(a, b) for a, b in pairs), default=0.0)


def _lines(path: Path) -> list[tuple[list[str], str]]:
    rows = (line.partition("|") for line in path.read_text().splitlines() if line[0] != " ")
    return [(fields.split(), gloss) for fields, _, gloss in rows]
