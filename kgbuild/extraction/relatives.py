"""Put the noun that a relative clause describes back into that clause."""

from kgbuild.candidates import Slot
from kgbuild.extraction.clauses import AUXILIARIES
from kgbuild.syntax import Word

_PRONOUNS = frozenset({"who", "whom", "which", "that"})


def _agreeing(noun: Word, clause: Word) -> Word:
    """Correct the tree where "which" would be a person, "who" a thing, or the number is wrong."""
    if noun.kind == "person" and noun.xpos != "NNS" and clause.has("nsubj", ("which",)):
        before = reversed(clause.sentence[noun.index + 1 : clause.index])
        return next((w for w in before if w.upos in ("NOUN", "PROPN") and w.deprel == "nmod"), noun)
    higher = [noun]
    while higher[-1].deprel == "nmod" and higher[-1].parent:
        higher.append(higher[-1].parent)
    if clause.has("nsubj", ("who",)):
        return next((word for word in higher if word.kind == "person"), noun)
    subject, verb = clause.child("nsubj", "nsubj:pass"), clause.child(*AUXILIARIES) or clause
    if subject and is_relative_pronoun(subject) and not noun.child("conj"):
        if (verb.xpos == "VBP" or verb.lower == "were") and noun.xpos in ("NN", "NNP"):
            return next((word for word in higher if word.xpos == "NNS"), noun)
        if (verb.xpos == "VBZ" or verb.lower == "was") and noun.xpos == "NNS":
            return next((word for word in higher if word.xpos == "NN"), noun)
    return noun


def described_by(clause: Word) -> Slot | None:
    """Give the noun that a clause describes, or what that noun describes in its turn.

    In "Acme is a firm that sells tin" and "Acme, a firm that sells tin", Acme sells it.
    """
    if clause.parent is None:
        return None
    noun = _agreeing(clause.parent, clause)
    subject = noun.child("nsubj") if noun.child("cop") and not noun.child("case", "aux") else None
    if subject and not noun.has("advmod", ("not", "n't", "never")) and not noun.has("det", ("no",)):
        if subject.upos == "PROPN" or subject.lower in ("he", "she"):
            return Slot(subject)
    elif (
        noun.deprel == "appos"
        and noun.upos == "NOUN"
        and noun.parent
        and noun.parent.upos == "PROPN"
    ):
        return Slot(noun.parent, without=(noun,))
    return Slot(noun, without=(clause,))


def antecedent(word: Word) -> Slot | None:
    """Give what the relative clause around `word` describes, unless another clause is nearer."""
    for node in (word, *word.ancestors()):
        if node.deprel in ("acl:relcl", "advcl:relcl") and node.parent:
            return described_by(node) if node.deprel == "acl:relcl" else Slot(node.parent, True)
        if node.deprel in ("advcl", "acl", "parataxis"):
            return None
    return None


def is_relative_pronoun(word: Word) -> bool:
    return word.lower in _PRONOUNS and (word.xpos in ("WP", "WDT") or "PronType=Rel" in word.feats)


def resolved(slot: Slot) -> Slot:
    """Replace "who" or "which" with the noun that it stands for."""
    if slot.clause or not is_relative_pronoun(slot.word):
        return slot
    return antecedent(slot.word) or slot


def gap(top: Word) -> Slot | None:
    """Give the noun that a relative clause leaves out: "the book [she wrote _]"."""
    first = top.first_conjunct
    if first.deprel != "acl:relcl" or not first.parent:
        return None
    clause = first.subtree()
    if any(w.xpos[0] == "W" or is_relative_pronoun(w) for w in clause if w.index < first.index):
        return None
    return described_by(first)
