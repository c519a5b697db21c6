"""The word lists of `lexicon.toml`, as sets and look-up tables."""

import tomllib
from pathlib import Path

from kgbuild.syntax import Word

_LISTS = {
    section: {
        name: frozenset(entry.replace("_", " ") for entry in entries.split())
        for name, entries in lists.items()
    }
    for section, lists in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    ).items()
}

CATENATIVES = _LISTS["catenatives"]
COMPLEMENTS = _LISTS["complements"]
VERBS = _LISTS["verbs"]
ADVERBS = _LISTS["adverbs"]
CONNECTORS = _LISTS["connectors"]
NOUNS = _LISTS["nouns"]


def entry(word: Word) -> str:
    """Give a word's lemma with its particle: "find out"."""
    particle = word.child("compound:prt")
    return f"{word.lemma} {particle.lower}".lower() if particle else word.lemma.lower()


def class_of(word: Word, classes: dict[str, frozenset[str]]) -> str | None:
    key = entry(word)
    return next((name for name, members in classes.items() if key in members), None)
