"""Find who speaks, where the verb of speech does not govern what is said."""

from kgbuild.extraction.clauses import SUBJECTS, is_clause
from kgbuild.extraction.lexicon import VERBS, entry
from kgbuild.syntax import Word


def is_speech(word: Word) -> bool:
    return word.upos == "VERB" and entry(word) in VERBS["speech"]


def is_aside(verb: Word) -> bool:
    """Say whether a verb reports the clause that it hangs on: "It failed, she said"."""
    as_aside = verb.deprel == "advcl" and verb.has("mark", ("as",)) and verb.child("nsubj")
    return (
        (verb.deprel == "parataxis" or bool(as_aside))
        and is_speech(verb)
        and not verb.child("ccomp", "xcomp", "obj")
        and verb.child(*SUBJECTS) is not None
    )


def quoted_clause(verb: Word) -> Word | None:
    """Give the clause that a verb of speech without a complement reports."""
    if not is_speech(verb) or verb.child("ccomp"):
        return None
    if is_aside(verb):
        return verb.parent if verb.deprel == "parataxis" else None
    return next((c for c in verb.dependents("parataxis") if is_clause(c) and not is_aside(c)), None)
