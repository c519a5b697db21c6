"""What the two flat views share: rows of a text's own words, as TSV."""

from collections.abc import Callable, Iterable, Sequence

from kgbuild.candidates import Candidate, Link
from kgbuild.extraction.conjuncts import is_denied
from kgbuild.extraction.stance import own_stance
from kgbuild.facts import Extraction, Fact
from kgbuild.inflection import finite
from kgbuild.syntax import Word, spell

Cell = Sequence[Word] | str
Clauses = dict[Word, list[Candidate]]  # by the top word of each
FlatRow = tuple[Cell, ...]  # relation, subject, then the objects


def table(
    extraction: Extraction, rows_of: Callable[[Candidate, Clauses], Iterable[FlatRow]]
) -> str:
    """Give the rows of each clause or construction behind the facts, once."""
    best: dict[Candidate, Fact] = {}
    for fact in extraction.facts:
        if fact.origin not in best or fact.confidence > best[fact.origin].confidence:
            best[fact.origin] = fact
    clauses: Clauses = {}
    for candidate in best:
        if candidate.chain:
            clauses.setdefault(candidate.chain[0], []).append(candidate)
    lines: dict[tuple[object, ...], str] = {}
    for candidate, fact in best.items():
        if _misleads(fact):
            continue
        lead = spell(candidate.head.sentence), f"{fact.confidence:.3f}"
        for row in rows_of(candidate, clauses):
            cells = [cell if isinstance(cell, str) else spell(cell) for cell in row]
            lines.setdefault((fact.sentence, *cells), "\t".join((*lead, *cells)) + "\n")
    return "".join(lines.values())


def _misleads(fact: Fact) -> bool:
    """Say whether a clause's own words, alone in a row, would state what the text does not."""
    own = own_stance(fact.origin)
    if fact.negated and not own.negated and not _has_negative_argument(fact):
        return True
    return bool(fact.modality) and not own.modality and not own.negated


def _has_negative_argument(fact: Fact) -> bool:
    return any(is_denied(slot.word) for slot in fact.origin.slots if not slot.clause)


def facets_in_order(candidate: Candidate) -> list[Link]:
    """Give the facets and the agent as the text has them, but those before the verb last."""
    links = [*candidate.links, *([candidate.agent] if candidate.agent else [])]
    verb = candidate.head.index
    return sorted(links, key=lambda link: (link.detail.word.index < verb, link.detail.word.index))


def implied_verb(candidate: Candidate) -> str:
    subject = candidate.subject
    plural = subject is not None and "Number=Plur" in subject.word.feats
    return finite(candidate.lemma, past=False, plural=plural)
