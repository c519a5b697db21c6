"""Read the amount and the unit of a phrase: "$1.5 million", "four percent", "30 miles"."""

import re
from collections.abc import Sequence

from text_to_num import text2num

from kgbuild.syntax import Word

_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_MONEY_SCALES = _SCALES | {"k": 1e3, "m": 1e6, "bn": 1e9}
_UNITS = {
    "%": "%", "percent": "%", "per cent": "%", "$": "$", "dollar": "$", "us$": "USD", "usd": "USD",
    "a$": "AUD", "au$": "AUD", "c$": "CAD", "nz$": "NZD", "hk$": "HKD", "£": "GBP", "gbp": "GBP",
    "€": "EUR", "euro": "EUR", "eur": "EUR", "¥": "¥", "₹": "INR",
}  # fmt: skip
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?|\.\d+")


def number(text: str) -> float | None:
    if _DIGITS.fullmatch(text):
        return float(text.replace(",", ""))
    try:
        return float(text2num(text, "en"))
    except ValueError:
        return None


def amount(words: Sequence[Word], head: Word) -> tuple[float, str | None] | None:
    """Give the one quantity that the phrase's head is or counts; a range has no one amount."""
    counts = [w for w in (head, *head.dependents("nummod", "compound")) if w.upos == "NUM"]
    run = [w for w in words if w.upos == "NUM" and (w in counts or w.parent in counts)]
    if (
        not run
        or head.name != "O"
        or any(w.deprel in ("nmod", "conj") for w in run if w is not head)
    ):
        return None
    sentence = head.sentence
    start, end = run[0].index, run[-1].index + 1
    currency = (
        _UNITS.get(sentence[start - 1].lower) if start and sentence[start - 1] in words else None
    )
    scales = _MONEY_SCALES if currency else _SCALES
    if end < len(sentence) and sentence[end].lower in scales:
        end += 1
    forms = [word.lower for word in sentence[start:end] if word.form != "-" or word.parent in run]
    scale = 1.0
    while forms and forms[-1] in scales and (len(forms) == 1 or forms[0][0].isdigit()):
        scale *= scales[forms.pop()]
    value = number(" ".join(forms).replace(" - ", "-")) if forms else 1.0
    if value is None:
        return None
    return round(value * scale, 6), currency or _unit(head, sentence[end : end + 2])


def _unit(head: Word, following: list[Word]) -> str | None:
    if " ".join(word.lower for word in following) == "per cent":
        return "%"
    return None if head.upos == "NUM" else _UNITS.get(head.lemma.lower(), head.lemma.lower())
