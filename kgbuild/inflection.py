"""Put an English verb in a tense, where the text has it only as a participle or not at all."""

import re
from pathlib import Path

_LINES = Path(__file__).with_name("irregular_verbs.txt").read_text(encoding="utf-8").splitlines()
IRREGULAR_VERBS = {
    lemma: forms
    for lemma, *forms in (entry.split() for line in _LINES[1:] for entry in line.split(";"))
}
_DOUBLES = re.compile(
    r"(?:^[^aeiou]*[aeiou][^aeiouwxy]|[^i]mit|[^f]fer|cur|pel|trol|regret|kidnap|equip)$"
)
_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def finite(lemma: str, past: bool, plural: bool) -> str:
    """Inflect the first word of `lemma`: "took over" or "takes over" for "take over"."""
    verb, space, rest = lemma.partition(" ")
    if verb == "be":
        form = (("is", "are"), ("was", "were"))[past][plural]
    elif past:
        form = _past(verb)
    else:
        form = verb if plural else _third_person(verb)
    return form + space + rest


def _past(verb: str) -> str:
    if verb in IRREGULAR_VERBS:
        return IRREGULAR_VERBS[verb][0]
    if _CONSONANT_Y.search(verb):
        return verb[:-1] + "ied"
    return (verb + verb[-1] if _DOUBLES.search(verb) else verb.removesuffix("e")) + "ed"


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if _CONSONANT_Y.search(verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
