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
    at = next(at for at, word in enumerate(words) if word.head == ROOT)
    root = words[at]
    if root.xpos != "NNS" or not root.form.islower() or words[-1].form != "." or at == 0:
        return
    others = [(i, word) for i, word in enumerate(words) if word.head == at and word.upos != "PUNCT"]
    names = all(
        word.upos == "PROPN" for word in (words[at - 1], words[at + 1], *(w for _, w in others))
    )
    if names and len(others) == 2 and others[0][0] < at < others[1][0]:
        root.upos, root.xpos, root.feats = "VERB", "VBZ", "Mood=Ind|Tense=Pres|VerbForm=Fin"
        others[0][1].deprel, others[1][1].deprel = "nsubj", "obj"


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
