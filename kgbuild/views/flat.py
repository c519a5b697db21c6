"""What the two flat views share: rows of a text's own words, as TSV."""

from collections.abc import Callable, Iterable, Sequence

from kgbuild.candidates import Candidate
from kgbuild.facts import Extraction
from kgbuild.syntax import Word, spell

Cell = Sequence[Word] | str
FlatRow = tuple[Cell, ...]  # relation, subject, then the objects


def table(extraction: Extraction, rows_of: Callable[[Candidate], Iterable[FlatRow]]) -> str:
    """Give the rows of each clause or construction behind the facts, once."""
    confidences: dict[tuple[int, Candidate], float] = {}
    for fact in extraction.facts:
        key = fact.sentence, fact.origin
        confidences[key] = max(fact.confidence, confidences.get(key, 0))
    lines: dict[tuple[object, ...], str] = {}
    for (index, candidate), confidence in confidences.items():
        sentence = spell(candidate.head.sentence)
        for row in rows_of(candidate):
            cells = [cell if isinstance(cell, str) else spell(cell) for cell in row]
            lines.setdefault(
                (index, *cells), "\t".join((sentence, f"{confidence:.3f}", *cells)) + "\n"
            )
    return "".join(lines.values())
