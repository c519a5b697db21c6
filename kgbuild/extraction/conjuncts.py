"""Split coordinations where each conjunct makes a true fact alone."""

from typing import NamedTuple

from kgbuild.candidates import Candidate, Slot
from kgbuild.extraction.clauses import is_clause, is_verb
from kgbuild.extraction.lexicon import CONNECTORS, NOUNS, VERBS, entry
from kgbuild.extraction.phrases import in_one_name
from kgbuild.syntax import Word

_JOINT_WORDS = frozenset({"together", "respectively", "jointly", "combined", "mutually", "apart"})


class Part(NamedTuple):
    """One conjunct, or with `joint` a coordination that stays whole."""

    slot: Slot
    joint: bool = False


def conjuncts(first: Word) -> list[Word]:
    """Give the phrases that are coordinated with `first`, and itself."""
    found = [first]
    for word in first.dependents("conj"):
        if (is_verb(first) or not is_clause(word)) and not in_one_name(first, word):
            found += conjuncts(word)
    return found


def split(slot: Slot, joint: bool = False) -> list[Part]:
    """A noun that stands for itself elsewhere, as before "who", leaves its conjuncts behind."""
    other = slot.word.child("conj")
    if other is None or other in slot.without:
        return [Part(slot)]
    words = conjuncts(slot.word)
    between = (b for b in slot.without if slot.word.index < b.index < words[-1].index)
    if any(branch.deprel.startswith(("acl", "appos", "nmod")) for branch in between):
        return [Part(slot)]
    if len(words) > 1 and (joint or not _distributes(words)):
        return [Part(slot, joint=True)]
    return [Part(slot), *(Part(Slot(word)) for word in words[1:] if word.lower != "etc.")]


def _distributes(words: list[Word]) -> bool:
    first, last = words[0], words[-1]
    if any(word.has("cc", ("or", "/", "and/or", "&", "versus")) for word in words):
        return False
    between = first.sentence[first.index + 1 : last.index]
    if between and between[0].form == between[-1].form == "-":
        return False  # "two-and-a-half"
    if first.child("cop") or first.deprel in ("xcomp", "appos"):
        return True
    if last.upos == "NOUN" and not last.child("det", "nummod", "nmod:poss", "case"):
        # In "thirty cats and dogs" and "her friend and mentor", one word covers both.
        one_thing = last.xpos == first.xpos == "NN" and last.kind == first.kind == "person"
        covered = first.child("nummod", "nmod:poss") or is_denied(first)
        return not (covered or (one_thing and len(words) == 2))
    return True


def is_denied(noun: Word) -> bool:
    """Say whether a phrase negates its clause: "no one", "neither A nor B", "but not B"."""
    if noun.has("det", ("no", "neither")) or noun.lower in NOUNS["negative"]:
        return True
    if noun.first_conjunct.has("cc:preconj", ("neither",)):
        return not is_verb(noun)
    if noun.deprel != "conj" or is_clause(noun):
        return False
    if noun.has("cc", ("rather", "instead", "nor")):
        return True
    return noun.has("advmod", ("not",)) and not noun.has("advmod", ("only", "just", "least"))


def has_joint_subject(candidate: Candidate) -> bool:
    head = candidate.head
    if candidate.implied:
        return candidate.object is not None and candidate.object.word.xpos in ("NNS", "NNPS")
    if candidate.subject and candidate.subject.word.has("cc:preconj", ("both", "neither")):
        return False
    if _is_joint(head) or (not is_verb(head) and head.xpos in ("NNS", "NNPS", "NN")):
        return True
    partner = candidate.object or any(link.connector == "with" for link in candidate.links)
    always = entry(head) in VERBS["always_joint"]
    joint_verb = entry(head) in VERBS["joint_object" if candidate.passive else "joint_subject"]
    return always or (joint_verb and not partner) or (candidate.passive and head.lemma == "marry")


def has_joint_object(candidate: Candidate) -> bool:
    head = candidate.head
    if candidate.implied:
        return False
    if head.xpos == "NNP" and candidate.subject:  # "the only dissenters were Ada and Bo"
        return candidate.subject.word.xpos in ("NNS", "NNPS")
    return entry(head) in VERBS["joint_object"] or _is_joint(head)


def is_joint_facet(connector: str | None, candidate: Candidate) -> bool:
    return connector in CONNECTORS["joint"] or _is_joint(candidate.head)


def _is_joint(verb: Word) -> bool:
    for child in verb.children:
        if child.lower in _JOINT_WORDS or "PronType=Rcp" in child.feats:
            return True
    return False
