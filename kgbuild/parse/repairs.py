"""Mend trees that the model gives but English does not allow. The words are not yet linked."""

from itertools import pairwise

from kgbuild.syntax import ROOT, Word

_SPEECH = frozenset({"say", "tell", "add", "write", "state"})


def repair(words: list[Word]) -> None:
    subjects = [at for at, word in enumerate(words) if word.deprel in ("nsubj", "nsubj:pass")]
    for first, second in pairwise(subjects):
        if words[first].head == words[second].head:
            _second_subject(words, first, second)
    if not subjects:
        _verb_taken_for_a_noun(words)
    for at, word in enumerate(words):
        if word.form == "according" and at and words[at - 1].form == "," and word.deprel == "case":
            _closing_source(words, at)
        elif word.deprel in ("appos", "acl:relcl") and words[word.head].deprel == "flat":
            word.head = words[word.head].head  # it describes the whole name, not its last word


def _second_subject(words: list[Word], first: int, second: int) -> None:
    """A verb has one subject: another is part of its name, or a conjunct."""
    between = words[first + 1 : second + 1]
    inside = all(w.name[0] == "I" or w.head == first or w.upos == "PUNCT" for w in between)
    if inside and words[second].name[0] == "I":
        words[second].head, words[second].deprel = first, "flat"
    elif conjunction := next(
        (w for w in between if w.deprel == "cc" and w.head in (second, words[first].head)), None
    ):
        words[second].head, words[second].deprel, conjunction.head = first, "conj", second


def _verb_taken_for_a_noun(words: list[Word]) -> None:
    """Read "Ada Orlo chairs Acme." A full stop and a name on each side show that it is a clause."""
    others = [at for at, word in enumerate(words) if word.upos not in ("PROPN", "PUNCT")]
    if len(others) != 1 or words[-1].form != "." or not 0 < (at := others[0]) < len(words) - 2:
        return
    verb = words[at]
    between_names = words[at - 1].upos == words[at + 1].upos == "PROPN"
    if verb.xpos != "NNS" or not verb.form.islower() or not between_names:
        return
    verb.upos, verb.xpos, verb.feats = "VERB", "VBZ", "Mood=Ind|Tense=Pres|VerbForm=Fin"
    verb.head, verb.deprel, words[-1].head, words[-1].deprel = ROOT, "root", at, "punct"
    for side, deprel in ((range(at), "nsubj"), (range(at + 1, len(words) - 1), "obj")):
        loose = [i for i in side if words[i].head not in side]
        top = next((i for i in loose if words[i].upos == "PROPN"), loose[0])
        for i in loose:
            words[i].head, words[i].deprel = top, "punct" if words[i].upos == "PUNCT" else "flat"
        words[top].head, words[top].deprel = at, deprel


def _closing_source(words: list[Word], at: int) -> None:
    """A closing ", according to X" speaks of the main clause, not only of the last one."""
    source = words[words[at].head]
    if source.head == ROOT or not all(
        _is_under(words, word, source) for word in words[at:] if word.upos != "PUNCT"
    ):
        return
    top = source.head
    while (clause := words[top]).head != ROOT and clause.deprel not in ("conj", "parataxis"):
        if clause.deprel == "ccomp" and words[clause.head].lemma in _SPEECH:
            break
        top = clause.head
    if words[top].head == ROOT or words[top].upos == "VERB":
        source.head, source.deprel = top, "obl"


def _is_under(words: list[Word], word: Word, top: Word) -> bool:
    while word is not top and word.head != ROOT:
        word = words[word.head]
    return word is top
