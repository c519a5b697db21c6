"""The minimal view: a binary row for a clause's core, and one for each facet."""

from collections.abc import Iterator, Sequence

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extract import conjuncts
from kgbuild.extract.connectors import markers, phrase_link
from kgbuild.extract.phrases import in_one_name, is_address, is_needed, is_set_off, phrase
from kgbuild.facts import Extraction
from kgbuild.syntax import Word
from kgbuild.views.flat import FlatRow, table
from kgbuild.views.tuples import words_of

Words = list[Word]


def triples(extraction: Extraction) -> str:
    return table(extraction, _rows)


def _simple(modifier: Word) -> bool:
    return modifier.deprel not in ("acl", "acl:relcl") and is_needed(modifier)


def _short(modifier: Word) -> bool:
    return _simple(modifier) and (modifier.deprel != "nmod" or modifier.has("case", ("of",)))


def _phrases(slot: Slot, joint: bool = False, keep=_simple) -> list[tuple[Word, Words]]:
    parts = conjuncts.split(slot, joint)
    return [(part.slot.word, phrase(part.slot, keep, part.joint)) for part in parts]


def _splits(relation: Words, head: Word, words: Words) -> Iterator[tuple[Words, Words]]:
    """Give a phrase whole, then cut at each preposition within it."""
    yield relation, words
    for inner in head.dependents("nmod"):
        case = markers(inner, "case")
        if inner in words and case and case[0] in words:
            lead = words[: words.index(case[-1]) + 1]
            for noun, rest in _phrases(Slot(inner)):
                yield from _splits(relation + lead, noun, rest)


def _rows(candidate: Candidate) -> Iterator[FlatRow]:
    subject = candidate.subject
    if subject is None or subject.clause:
        return
    for _, words in _phrases(subject, conjuncts.has_joint_subject(candidate)):
        for relation, object_ in _tails(candidate):
            yield relation or "is", words, object_


def _tails(candidate: Candidate) -> Iterator[tuple[Words, Words]]:
    verb = list(candidate.predicate)
    stems = [verb]
    if candidate.object and candidate.object.clause:
        return
    if candidate.object:
        objects = _phrases(candidate.object)
        for head, words in objects:
            yield from _splits(verb, head, words)
        stems = [verb + words for _, words in objects]
    for link in (*candidate.links, *([candidate.agent] if candidate.agent else [])):
        if link.detail.clause:
            continue
        for stem in stems:
            for head, words in _phrases(link.detail):
                yield from _splits([*stem, *link.words], head, words)
