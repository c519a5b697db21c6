"""The minimal view: a binary row for a clause's core, and one for each facet."""

from collections.abc import Iterator
from itertools import islice, product

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extraction import conjuncts
from kgbuild.extraction.clauses import SUBJECTS
from kgbuild.extraction.connectors import clause_markers, markers, name
from kgbuild.extraction.embedding import tensed_verb
from kgbuild.extraction.lexicon import CONNECTORS
from kgbuild.extraction.phrases import in_one_name, is_needed, is_set_off, phrase
from kgbuild.facts import Extraction
from kgbuild.syntax import Word
from kgbuild.views.flat import Clauses, FlatRow, facets_in_order, implied_verb, table

MAX_ROWS = 1000  # of one clause, whose conjuncts multiply

Words = list[Word]
Tails = Iterator[tuple[Words, Words]]  # a relation and an object


def triples(extraction: Extraction) -> str:
    return table(extraction, _rows)


def _simple(modifier: Word) -> bool:
    return modifier.deprel not in ("acl", "acl:relcl") and is_needed(modifier)


def _short(modifier: Word) -> bool:
    """Keep only the "of" phrases of a noun, and those within a name."""
    if modifier.deprel != "nmod" or not modifier.parent:
        return _simple(modifier)
    return in_one_name(modifier.parent, modifier) or (
        modifier.has("case", ("of",)) and _simple(modifier)
    )


def _rows(candidate: Candidate, clauses: Clauses) -> Iterator[FlatRow]:
    subject = candidate.subject
    if subject is None or subject.clause:
        return
    dummy = candidate.head.child("expl")
    if dummy and dummy.lower == "there":
        subjects, tails = [[dummy]], _objects(list(candidate.predicate), subject, False, clauses)
    else:
        parts = conjuncts.split(subject, conjuncts.has_joint_subject(candidate))
        subjects = [phrase(part.slot, _simple, part.joint) for part in parts]
        tails = _tails([], candidate, clauses)
    for words, (relation, object_) in islice(product(subjects, islice(tails, MAX_ROWS)), MAX_ROWS):
        yield relation or implied_verb(candidate), words, object_


def _tails(lead: Words, candidate: Candidate, clauses: Clauses) -> Tails:
    verb = [*lead, *candidate.predicate]
    links = facets_in_order(candidate)
    core = candidate.object
    if core and core.clause:
        return
    if not core and links and _completes(links[0], candidate):
        first = links.pop(0)
        verb, core = [*verb, *first.words], first.detail
        joint = conjuncts.is_joint_facet(first.connector, candidate)
    else:
        joint = conjuncts.has_joint_object(candidate)
    stems = [verb]
    if core:
        yield from _objects(verb, core, joint, clauses)
        stems = [verb + phrase(p.slot, _short, p.joint) for p in conjuncts.split(core, joint)]
    for stem, link in product(stems, links):
        if link.detail.clause:
            yield from _clause(stem, link.detail.word, clauses)
        elif not _is_bare_adverb(link) or (not core and len(links) == 1):
            joint = conjuncts.is_joint_facet(link.connector, candidate)
            yield from _objects([*stem, *link.words], link.detail, joint, clauses)


def _completes(link: Link, candidate: Candidate) -> bool:
    """Say whether a facet does the work of the missing object: "taught at Yale"."""
    detail = link.detail
    follows = detail.word.index >= candidate.head.index
    return follows and bool(link.words) and not detail.clause and detail.word.kind != "time"


def _is_bare_adverb(link: Link) -> bool:
    return (
        not link.words
        and link.detail.word.upos == "ADV"
        and not link.detail.word.child("obl:unmarked")
    )


def _clause(lead: Words, top: Word, clauses: Clauses) -> Tails:
    """Fold a clause with no tense of its own into the relation: "left to join | Acme"."""
    marks = clause_markers(top)
    if tensed_verb(top) or top.child(*SUBJECTS) or (not marks and is_set_off(top)):
        return
    for word in (top, *top.dependents("conj")):
        for candidate in clauses.get(word, ()):
            yield from _tails([*lead, *marks], candidate, clauses)


def _objects(relation: Words, slot: Slot, joint: bool, clauses: Clauses) -> Tails:
    """Give each conjunct, and then cut it at each preposition within it."""
    for part in conjuncts.split(slot, joint):
        yield relation, phrase(part.slot, _short, part.joint)
        whole = phrase(part.slot, _simple, part.joint)
        for inner in part.slot.word.dependents("nmod", "acl"):
            before = Slot(part.slot.word, without=(*part.slot.without, inner))
            lead = relation + [
                w for w in phrase(before, _short, part.joint) if w.index < inner.index
            ]
            case = markers(inner, "case")
            if inner.deprel == "acl" and not is_set_off(inner):
                yield from _clause(lead, inner, clauses)
            elif case and inner in whole:
                yield from _objects(
                    lead + case, Slot(inner), name(case) in CONNECTORS["joint"], clauses
                )
