"""Find the sentence boundaries that need no model. The model decides all the others."""

from collections.abc import Sequence

from kgbuild.parse.encoding import plain

_CLOSERS = frozenset("\"')]")


def sure_starts(forms: Sequence[str], glued: Sequence[bool]) -> list[int]:
    """Index the words that surely open a sentence: a capital after a full stop of its own.

    `glued[i]` says that no space comes before word `i`. An abbreviation keeps its full stop,
    so "in the U.S. The" is left to the model.
    """
    starts = []
    for index, form in enumerate(forms):
        if form not in (".", "?", "!") or index < 2 or (form == "." and len(forms[index - 1]) < 2):
            continue
        start = index + 1
        while start < len(forms) and glued[start] and plain(forms[start]) in _CLOSERS:
            start += 1
        if start == len(forms) or glued[start]:
            continue
        if form != "." and start > index + 1:  # '"Why?" Ada asked' is one sentence
            continue
        opens_quote = plain(forms[start]) in ('"', "'") and start + 1 < len(forms)
        if forms[start + opens_quote][0].isupper():
            starts.append(start)
    return starts
