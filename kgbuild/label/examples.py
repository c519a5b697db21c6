"""Labelled example sentences, and the facets in them."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kgbuild import bundled
from kgbuild.errors import InputError
from kgbuild.extraction.clauses import is_clause
from kgbuild.extraction.connectors import adverb_link, clause_link, phrase_link
from kgbuild.label.features import Site, Vectors
from kgbuild.syntax import Sentence, Word


class Example(NamedTuple):
    label: str
    text: str
    start_char: int  # of the facet, with its connector
    end_char: int
    where: str = ""


def _bracketed(label: str, marked: str) -> Example:
    return Example(label, re.sub(r"[][]", "", marked), marked.index("["), marked.index("]") - 1)


def bundled_examples() -> list[Example]:
    labels = tomllib.loads((bundled.folder("schemas") / "facets.toml").read_text(encoding="utf-8"))
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]
    pairs = [(label, about["example"]) for label, about in labels.items()]
    return [_bracketed(*pair) for pair in (*pairs, *(line.split("\t") for line in lines))]


def read_examples(content: str, source: str) -> Iterator[Example]:
    """Read JSON Lines of {"text", "facet", "label"}, where `facet` is a part of `text`."""
    for number, line in enumerate(content.split("\n"), 1):
        if not line.strip():
            continue
        where = f"{source}:{number}"
        try:
            row = json.loads(line)
            text, facet, label = (row[key].strip() for key in ("text", "facet", "label"))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f'{where}: expected {{"text": "...", "facet": "...", "label": "..."}}'
            ) from None
        found = list(re.finditer(rf"(?<!\w){re.escape(facet)}(?!\w)", text))
        if not label or not facet or len(found) != 1:
            raise InputError(f"{where}: give a label, and a facet that occurs once in the text")
        yield Example(label, text, *found[0].span(), where)


def site_at(head: Word) -> Site:
    """Read the facet that a word heads, whatever it hangs on."""
    governor = head.first_conjunct.parent
    if head.deprel == "iobj" and governor:
        return Site("to", (), head, governor)
    if is_clause(head) and head.deprel != "root" and not head.child("case"):
        link = clause_link(head)
    else:
        link = adverb_link(head) if head.upos == "ADV" else phrase_link(head)
    return Site(link.connector, link.words, link.detail.word, governor or head)


def site_in(
    sentences: Iterable[Sentence], start_char: int, end_char: int
) -> tuple[Site, Vectors] | None:
    """Give the facet between two offsets, with its sentence's vectors."""
    for sentence in sentences:
        inside = [w for w in sentence.words if start_char <= w.start_char < end_char]
        tops = [word for word in inside if word.parent not in inside and word.upos != "PUNCT"]
        if tops and sentence.vectors is not None:
            return site_at(tops[-1]), sentence.vectors
    return None
