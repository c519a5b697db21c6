"""Put the noun that a relative clause describes back into that clause."""

from kgbuild.candidates import Slot
from kgbuild.syntax import Word

_PRONOUNS = frozenset({"who", "whom", "which", "that"})


def antecedent(word: Word) -> Slot | None:
    """Give what the relative clause around `word` describes, unless another clause is nearer."""
    for node in (word, *word.ancestors()):
        if node.deprel in ("acl:relcl", "advcl:relcl") and node.parent:
            return Slot(node.parent, clause=node.deprel == "advcl:relcl", without=(node,))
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
    return Slot(first.parent, without=(first,))
