"""Refuse text that is not English, from which the parser would make nonsense."""

from kgbuild.errors import InputError
from kgbuild.facts import Document

MIN_WORDS = 50  # a shorter text is never judged
_ENGLISH = frozenset(
    {
        "the",
        "of",
        "and",
        "to",
        "that",
        "with",
        "it",
        "from",
        "by",
        "this",
        "are",
        "has",
        "have",
        "be",
    }
)


def check_english(document: Document) -> None:
    sample = document.text[:20_000]
    words = sample.lower().split()
    unspaced = sum(not char.isascii() for char in sample[:400]) > 4 * MIN_WORDS  # as Chinese is
    if (len(words) < MIN_WORDS and not unspaced) or sum(w in _ENGLISH for w in words) > 0.06 * len(
        words
    ):
        return
    import py3langid  # slow to load, so only for text that lacks the commonest English words

    ranked = dict(py3langid.rank(sample.lower()))
    language = max(ranked, key=ranked.__getitem__)
    if ranked["en"] < ranked[language] - 0.05 * abs(ranked[language]):
        raise InputError(
            f"{document.where}: this is not English (it reads as {language}); "
            "translate it or leave it out"
        )
