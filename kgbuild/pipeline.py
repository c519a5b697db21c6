"""The stages from one document to its facts. Each is a pure function of that document."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild import bundled
from kgbuild.errors import InputError
from kgbuild.extraction.extractor import facts_of, in_context
from kgbuild.facts import Document, Extraction, Facet, Fact, Role
from kgbuild.label.classifier import Classifier
from kgbuild.label.roles import roles_of
from kgbuild.options import Options
from kgbuild.read.conllu import read_trees
from kgbuild.read.language import check_english
from kgbuild.resolve.coreference import Coreference
from kgbuild.resolve.entities import Entities
from kgbuild.resolve.references import references
from kgbuild.resolve.scorer import Scorer
from kgbuild.syntax import Sentence

if TYPE_CHECKING:
    from kgbuild.parse.parser import Parser
    from kgbuild.parse.stanza import StanzaParser

WINDOW_SENTENCES = 100  # a stage that runs on many sentences in a row stays in the CPU's caches


@cache
def _parser() -> Parser:
    from kgbuild.parse.parser import Parser

    return Parser(bundled.PARSER_MODEL)


@cache
def _stanza(folder: Path | None, pretokenized: bool) -> StanzaParser:
    from kgbuild.parse.stanza import StanzaParser

    return StanzaParser(folder, pretokenized)


def parse(document: Document, options: Options) -> Iterator[Sentence]:
    if document.conllu is not None:
        return _parser().annotate(read_trees(document.conllu, document.where)[1])
    if options.parser == "stanza":
        stanza = _stanza(options.parser_dir, options.pretokenized)
        return _parser().annotate(stanza.parse(document.text))
    return _parser().parse(document.text, options.pretokenized)


@lru_cache(maxsize=2)
def _models(facet_model: bytes | None) -> tuple[Classifier, Scorer]:
    return Classifier.load(facet_model), Scorer.load(bundled.COREFERENCE_MODEL)


def run(document: Document, options: Options) -> Extraction:
    check_english(document)
    try:
        return _run(document, options)
    except RecursionError:
        raise InputError(
            f"{document.where}: a sentence nests its clauses too deeply; split it"
        ) from None


def _run(document: Document, options: Options) -> Extraction:
    classifier, scorer = _models(options.facet_model)
    today = date.fromisoformat(document.date) if document.date else None
    coreference = Coreference(scorer)
    sentences: list[tuple[int, int]] = []
    facts: list[Fact] = []
    roles: dict[Facet, Role] = {}
    parsed = in_context(parse(document, options))
    while window := list(islice(parsed, WINDOW_SENTENCES)):
        found = [_wanted(some, options) for some in facts_of(document, window, len(sentences))]
        facts += chain.from_iterable(found)
        sentences += [(sentence.start_char, sentence.end_char) for sentence, _ in window]
        roles |= roles_of([sentence for sentence, _ in window], found, classifier, today)
        coreference.add(window)
    entities = Entities(document, coreference.mentions, coreference.chains())
    mentions = entities.of_all(facts)
    names = {mention: entities.name_behind(mention) for mention in mentions}
    return Extraction(
        document, sentences, facts, roles, mentions, names, references(facts, mentions)
    )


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
