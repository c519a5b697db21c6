"""Facts of held-out news articles, with model-labelled verdicts."""

from collections.abc import Iterator
from pathlib import Path

from kgbuild import pipeline
from kgbuild.extraction.extractor import facts_of, in_context
from kgbuild.facts import Document, Fact, Phrase
from kgbuild.options import Options
from training.tables import HELD_OUT_NEWS, json_lines, tsv_rows

VERDICTS = Path(__file__).with_name("verdicts.tsv")


def facts_in(document: Document) -> Iterator[Fact]:
    for facts in facts_of(document, list(in_context(pipeline.parse(document, Options())))):
        yield from facts


def key_of(fact: Fact) -> str:
    """Name a fact by the offsets of its predicate and arguments."""
    parts = (fact.subject, fact.object, *(facet.detail for facet in fact.facets))
    heads = (p and (p.head if isinstance(p, Phrase) else p.origin.head) for p in (fact, *parts))
    return ":".join(str(head.start_char) if head else "" for head in heads)


def fresh_facts(data: Path) -> dict[tuple[str, str], Fact]:
    articles = json_lines(data / "text_wikinews/docs.jsonl")[::HELD_OUT_NEWS]
    return {
        (a["id"], key_of(fact)): fact
        for a in articles
        for fact in facts_in(Document("", a["text"]))
    }


def judged(data: Path, path: Path = VERDICTS) -> list[tuple[Fact, bool]]:
    facts = fresh_facts(data)
    rows = (
        (facts.get((row["article"], row["fact"])), row["true"] == "1") for row in tsv_rows(path)
    )
    return [(fact, true) for fact, true in rows if fact]
