"""Lemmas as suffix edits: "tried" to "try" is the edit `ied>y`."""

import re
from collections.abc import Callable, Mapping, Sequence

from kgbuild.parse.encoding import plain

_UNDOUBLING = re.compile(r"[^aeiouyk](?:ing|ed)>")  # fits "batting", but not "mediating"
# English doubles these letters to inflect a verb, as in "barred". Few verbs end in two of them.
_DOUBLED = re.compile(r"(?!add|ebb|egg|err|butt|boycott|purr|whirr)(.+([bdgmnprt]))\2(?:ed|ing)")
_NEVER_BARE = frozenset({"VBD", "VBN", "VBG", "VBZ", "NNS"})
INFLECTED = _NEVER_BARE | {"NNPS", "JJR", "JJS", "RBR", "RBS"}  # only these read the edits


def edit_between(form: str, lemma: str) -> str:
    form, lemma = form.lower(), lemma.lower()
    stem = next(
        (at for at, (a, b) in enumerate(zip(form, lemma, strict=False)) if a != b),
        min(len(form), len(lemma)),
    )
    return f"{form[stem:]}>{lemma[stem:]}"


def lemma_of(
    form: str,
    xpos: str,
    edits: Sequence[str],
    lexicon: Mapping[str, str],
    is_word: Callable[[str], bool],
) -> str:
    """Take the lexicon's lemma, or else the likeliest of the edits that gives a real word."""
    lower = plain(form).lower()
    if known := lexicon.get(f"{lower} {xpos}"):
        return known
    if xpos == "NNP" or not lower[-1:].isalpha():
        return form
    if xpos.startswith("VB") and (doubled := _DOUBLED.fullmatch(lower)):
        return doubled[1]
    base = form if xpos == "NNPS" or (xpos == "JJ" and form.istitle()) else lower
    lemmas = []
    for rank, edit in enumerate(edits):
        old, _, new = edit.rpartition(">")
        fits = lower.endswith(old[:1] + old if _UNDOUBLING.fullmatch(edit) else old)
        if fits and len(old) < len(base) and (old or new or rank == 0):
            lemmas.append(base[: len(base) - len(old)] + new)
    if xpos in _NEVER_BARE:
        lemmas.sort(key=lambda lemma: lemma == lower or not is_word(lemma))
        return lemmas[0] if lemmas else base
    return lemmas[0] if lemmas and edits[0] != ">" else base
