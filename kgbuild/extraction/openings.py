"""The words that open a nested clause, when it is worded inside another."""

from collections.abc import Sequence

from kgbuild.extraction.clauses import SUBJECTS, is_clause
from kgbuild.extraction.connectors import clause_markers
from kgbuild.extraction.embedding import tensed_verb
from kgbuild.extraction.phrases import trimmed
from kgbuild.extraction.relatives import antecedent
from kgbuild.syntax import Word, spell

_WITHIN_A_CLAUSE = frozenset(
    {"obj", "obl", "nsubj", "nsubj:pass", "det", "advmod", "amod", "nmod", "nmod:poss", "xcomp"}
)


def question(top: Word) -> list[Word]:
    """Give a clause whole if a question word has moved to its front: "how old it is"."""
    if top.deprel not in ("ccomp", "advcl", "csubj"):
        return []
    asking = [word for word in top.sentence[: top.index + 1] if word.xpos[0] == "W"]
    first = next((word for word in asking if _is_part_of(word, top)), None)
    if not first or first in clause_markers(top) or first.child("acl:relcl") or antecedent(first):
        return []
    if any(subject.index < first.index for subject in top.dependents(*SUBJECTS)):  # "that is when"
        return []
    apart = [child for child in top.dependents("conj", "parataxis") if is_clause(child)]
    return trimmed([word for word in top.subtree(without=apart) if word.index >= first.index])


def _is_part_of(word: Word, top: Word) -> bool:
    while word is not top and word.parent and word.deprel in _WITHIN_A_CLAUSE:
        word = word.parent
    return word is top


def inner_to(top: Word) -> Word | None:
    """Give the "to" that follows an infinitive's own subject: "for Ada to go"."""
    subject = top.child(*SUBJECTS)
    later = (mark for mark in top.dependents("mark") if subject and subject.index < mark.index)
    return next((mark for mark in later if mark.lower == "to"), None)


def leading(markers: Sequence[Word], top: Word) -> Sequence[Word]:
    """Leave out the markers that the clause's own wording holds."""
    if top.child("mark") is None:
        return markers
    inner = [inner_to(top), *question(top)]
    return [word for word in markers if word not in inner]


def opener(top: Word) -> str:
    marks = spell(leading(clause_markers(top) or clause_markers(top.first_conjunct), top))
    return marks or ("that" if tensed_verb(top) and not question(top) else "")
