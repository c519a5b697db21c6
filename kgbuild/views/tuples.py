"""The n-ary view: one row for a clause, with whole phrases."""

from collections.abc import Iterator

from kgbuild.candidates import Candidate, Link, Slot
from kgbuild.extract.phrases import is_address, is_set_off, phrase, trimmed
from kgbuild.extract.speech import is_aside
from kgbuild.facts import Extraction
from kgbuild.syntax import Word, in_order, spell
from kgbuild.views.flat import FlatRow, table


def tuples(extraction: Extraction) -> str:
    return table(extraction, _rows)


def _whole(modifier: Word) -> bool:
    if is_set_off(modifier):
        return is_address(modifier)
    return modifier.deprel not in ("parataxis", "advcl", "obl") or not modifier.parent.child("cop")


def words_of(slot: Slot, skip: tuple[Word, ...] = ()) -> list[Word]:
    if not slot.clause:
        return phrase(slot, _whole, joint=True)
    asides = [child for child in slot.word.children if is_aside(child) or child.deprel == "cc"]
    words = slot.word.subtree({*slot.without, *skip, *asides})
    while words[0].upos == "PUNCT" and len(words) > 1:
        del words[0]
    while words[-1].upos == "PUNCT" and len(words) > 1:
        del words[-1]
    return words


def _facet(link: Link) -> list[Word]:
    return in_order({*link.words, *words_of(link.detail)})


def _rows(candidate: Candidate) -> Iterator[FlatRow]:
    if candidate.subject is None:
        return
    subject = words_of(candidate.subject, (candidate.head,))
    relation = list(candidate.predicate)
    links = [*candidate.links, *([candidate.agent] if candidate.agent else [])]
    verb = candidate.head.index
    links.sort(key=lambda link: (link.detail.word.index < verb, link.detail.word.index))
    objects = [_facet(link) for link in links]
    if candidate.object:
        objects.insert(0, words_of(candidate.object, candidate.chain[:1]))
    elif links and links[0].words and not links[0].detail.clause:
        relation += links[0].words
        objects[0] = words_of(links[0].detail)
    if objects:
        yield (relation or "is", subject, *objects)
