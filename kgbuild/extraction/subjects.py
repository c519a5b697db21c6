"""Find a clause's subject, stated (StuffIE, Algorithm 1) or left out (Algorithm 2)."""

from kgbuild.candidates import Slot
from kgbuild.extraction.clauses import OUTER_SUBJECTS, SUBJECTS, chain_of, is_clause, is_passive
from kgbuild.extraction.connectors import opening
from kgbuild.extraction.lexicon import CONNECTORS, VERBS, entry
from kgbuild.extraction.relatives import described_by, gap, resolved
from kgbuild.syntax import Word

Found = tuple[Slot | None, str]  # the subject, and the name of the rule that found it
_NONE: Found = None, "no_subject"
_LIVING = ("person", "animal")
_RANKS = frozenset({"first", "second", "third", "last", "only", "next", "latest"})


def subject_of(top: Word) -> Found:
    """`top` is the highest word of a predicate's chain."""
    if stated := top.dependents(*SUBJECTS):
        word = stated[-1]
        slot = Slot(word, word.deprel.startswith("csubj") and _is_full_clause(word))
        noun = resolved(slot)
        return noun, "clause" if noun is slot else "relative_clause"
    if (dummy := top.child("expl")) and dummy.lower == "it":
        return Slot(dummy), "clause"
    governor = top.parent
    if governor is None or top.child(*OUTER_SUBJECTS):
        return _NONE
    match top.deprel:
        case "conj" | "parataxis":
            return _shared(top, governor)
        case "acl":
            return _of_noun_clause(top, governor)
        case "acl:relcl":
            return gap(top), "relative_clause"
        case "xcomp":
            return _controller(top, governor), "control"
        case "advcl":
            return _of_adverbial(top, governor)
    return _NONE


def _is_full_clause(word: Word) -> bool:
    return is_clause(word) and (word.xpos != "VBG" or word.child(*SUBJECTS) is not None)


def _inherited(governor: Word) -> Slot | None:
    if not is_clause(governor) and governor.deprel not in ("xcomp", "advcl"):
        clause = next((word for word in governor.ancestors() if is_clause(word)), None)
        return _inherited(clause) if clause else None
    return subject_of(chain_of(governor)[0])[0]


def _shared(top: Word, first: Word) -> Found:
    if "Mood=Imp" in top.feats or (top.deprel == "parataxis" and top.index < first.index):
        return _NONE
    if first.deprel == "root" and not is_clause(first):
        return _NONE
    slot, rule = subject_of(chain_of(first)[0]) if is_clause(first) else (_inherited(first), "")
    return slot, "shared_subject" if rule in ("clause", "") else rule


def is_ranked(noun: Word) -> bool:
    """Say whether "to" after this noun tells what it did: "the first woman to win"."""
    modifiers = (noun, *noun.dependents("amod"))
    return any(word.lower in _RANKS or "NumType=Ord" in word.feats or word.xpos == "JJS"
               for word in modifiers)  # fmt: skip


def _of_noun_clause(top: Word, noun: Word) -> Found:
    connector = opening(top)
    if connector is None:
        return described_by(top), "participle"
    if connector == "to" and is_ranked(noun):
        return described_by(top), "infinitive"
    if owner := noun.child("nmod:poss"):
        return Slot(owner), "infinitive"
    return _NONE


def _controller(top: Word, governor: Word) -> Slot | None:
    target = governor.child("obj", "iobj")
    if target and governor.lemma not in ("promise", "spend", "take"):
        return resolved(Slot(target))
    return _inherited(governor)


def _of_adverbial(top: Word, governor: Word) -> Found:
    connector = opening(top)
    if connector == "as" and top.xpos == "VBG" and (described := governor.child("obj")):
        return resolved(Slot(described)), "control"  # "quoted her as saying"
    controlling = connector in CONNECTORS["purpose"] or connector in CONNECTORS["controlling"]
    if controlling and entry(governor) in VERBS["object_does"]:
        target = governor.child("obj") or (governor.lemma == "call" and governor.child("obl"))
        if target and governor.lemma != "use":
            return resolved(Slot(target)), "control"
        return _inherited(governor), "control"
    if connector is None and is_result(top) and is_clause(governor):
        return Slot(governor, clause=True), "result"
    unnamed_doer = is_passive(governor) and not is_passive(top)
    if unnamed_doer and (
        connector in CONNECTORS["purpose"] or connector == "by" or top.lemma == "use"
    ):
        agent = governor.child("obl:agent")
        return (Slot(agent), "adverbial") if agent else _NONE
    subject = _inherited(governor)
    if governor.child("expl") or (subject and unnamed_doer and _has_rival(subject.word, top)):
        return _NONE
    return subject, "adverbial"


def _has_rival(subject: Word, top: Word) -> bool:
    """Find "flu was found in a horse after arriving": the doer may well be the living thing."""
    others = top.parent.dependents("obl", "obl:agent") if top.parent else []
    return subject.kind not in _LIVING and any(word.kind in _LIVING for word in others)


def is_result(top: Word) -> bool:
    """Say whether a participle's subject is the clause before it: ", causing a blackout"."""
    return (
        top.deprel == "advcl"
        and top.xpos == "VBG"
        and top.lemma in VERBS["result"]
        and top.head < top.index
        and not top.child("mark", *SUBJECTS)
        and any(word.form == "," for word in top.sentence[max(top.index - 2, 0) : top.index])
    )
