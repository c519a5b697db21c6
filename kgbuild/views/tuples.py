"""The n-ary view: one row for a clause, with whole phrases."""

from collections.abc import Iterator

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extraction.phrases import is_address, is_needed, is_set_off, phrase
from kgbuild.extraction.speech import is_aside
from kgbuild.facts import Extraction
from kgbuild.syntax import Word, in_order
from kgbuild.views.flat import Clauses, FlatRow, facets_in_order, implied_verb, table


def tuples(extraction: Extraction) -> str:
    return table(extraction, _rows)


def _whole(modifier: Word) -> bool:
    if is_set_off(modifier):
        return is_address(modifier)
    return modifier.deprel in ("acl", "acl:relcl", "appos") or is_needed(modifier)


def _words(slot: Slot, skip: tuple[Word, ...] = ()) -> list[Word]:
    if not slot.clause:
        return phrase(slot, _whole, joint=True)
    asides = [child for child in slot.word.children if is_aside(child)]
    words = slot.word.subtree({*slot.without, *skip, *asides})
    inner = [at for at, word in enumerate(words) if word.upos != "PUNCT"] or [0]
    return words[inner[0] : inner[-1] + 1]


def _facet(link: Link) -> list[Word]:
    return in_order({*link.words, *_words(link.detail)})


def _rows(candidate: Candidate, _: Clauses) -> Iterator[FlatRow]:
    if candidate.subject is None:
        return
    relation = list(candidate.predicate)
    links = [link for link in facets_in_order(candidate) if not _is_tail(link)]
    objects = [_facet(link) for link in links]
    if candidate.object:
        objects.insert(0, _object(candidate, candidate.object))
    elif links and links[0].detail.word.index >= candidate.head.index:
        relation += links[0].words
        objects[0] = [word for word in objects[0] if word not in links[0].words]
    if objects and all(objects):
        subject = _words(candidate.subject, (candidate.head,))
        yield (relation or implied_verb(candidate), subject, *objects)


def _is_tail(link: Link) -> bool:
    """Say whether a facet is a bare participle, which has a row of its own."""
    return link.detail.clause and not link.words and link.detail.word.deprel == "advcl"


def _object(candidate: Candidate, slot: Slot) -> list[Word]:
    words = _words(slot, candidate.chain[:1])
    subject = candidate.head.child("obj") if slot.clause and slot.word.deprel == "xcomp" else None
    return _words(Slot(subject)) + words if subject else words
