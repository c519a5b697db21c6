"""The stages from one document to its facts. Each is a pure function of that document."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild import bundled
from kgbuild.errors import InputError
from kgbuild.extract.extractor import extract
from kgbuild.facts import Document, Extraction, Fact, stable_id
from kgbuild.read.conllu import read_trees
from kgbuild.resolve.entities import entities_of
from kgbuild.syntax import Sentence

if TYPE_CHECKING:
    from kgbuild.parse.parser import Parser

_STAGES = ("parse", "extract", "label", "resolve", "graph", "models")


@dataclass(frozen=True)
class Options:
    """The settings that change what is extracted."""

    pretokenized: bool = False
    explicit: bool = False
    min_confidence: float = 0.0

    def fingerprint(self) -> str:
        """Name these settings together with the code and the models that they steer."""
        package = Path(__file__).parent
        files = sorted(
            file
            for stage in _STAGES
            for file in (package / stage).rglob("*")
            if file.suffix in (".py", ".toml", ".json")
        )
        return stable_id(self, *(file.read_text(encoding="utf-8") for file in files))


@cache
def _parser() -> Parser:
    from kgbuild.parse.parser import Parser

    return Parser(bundled.PARSER_MODEL)


def parse(document: Document, options: Options) -> Iterator[Sentence]:
    if document.conllu is not None:
        return _parser().annotate(read_trees(document.conllu, document.where)[1])
    return _parser().parse(document.text, options.pretokenized)


def run(document: Document, options: Options) -> Extraction:
    sentences: list[tuple[int, int]] = []
    facts: list[Fact] = []
    try:
        for sentence, found in extract(document, parse(document, options)):
            sentences.append((sentence.start_char, sentence.end_char))
            facts += _wanted(found, options)
    except RecursionError:
        raise InputError(
            f"{document.where}: a sentence nests its clauses too deeply; split it"
        ) from None
    return Extraction(document, sentences, facts, entities_of(document, facts))


def _wanted(facts: list[Fact], options: Options) -> list[Fact]:
    """Filter facts, but keep any that a kept fact points at."""
    if not options.explicit and not options.min_confidence:
        return facts
    kept = [
        fact
        for fact in facts
        if fact.confidence >= options.min_confidence and not (options.explicit and fact.implied)
    ]
    for fact in kept:
        kept += [part for part in fact.arguments if isinstance(part, Fact) and part not in kept]
    return [fact for fact in facts if fact in kept]
