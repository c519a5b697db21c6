"""Give each facet its label, and its dates or its amount."""

from collections.abc import Sequence
from datetime import date

from kgbuild.extraction.predicates import is_past
from kgbuild.facts import Facet, Fact, Phrase, Role
from kgbuild.label import dates
from kgbuild.label.amounts import amount
from kgbuild.label.classifier import Classifier, instance_of
from kgbuild.label.features import site_of
from kgbuild.syntax import Sentence


def roles_of(
    sentences: Sequence[Sentence],
    facts: Sequence[Sequence[Fact]],
    classifier: Classifier,
    today: date | None,
) -> dict[Facet, Role]:
    """`facts` holds the facts of each sentence."""
    places = [
        (facet, fact, sentence.vectors)
        for sentence, its_facts in zip(sentences, facts, strict=True)
        if sentence.vectors is not None
        for fact in its_facts
        for facet in fact.facets
    ]
    if not places:
        return {}
    instances = [instance_of(site_of(facet, fact), vectors) for facet, fact, vectors in places]
    return {
        facet: _role(facet, fact, *guess, today)
        for (facet, fact, _), guess in zip(places, classifier.predict(instances), strict=True)
    }


def _role(facet: Facet, fact: Fact, label: str, confidence: float, today: date | None) -> Role:
    detail = facet.detail
    if not isinstance(detail, Phrase):
        return Role(label, confidence)
    if label == "Temporal" and not _is_offset(facet):
        words = detail.spelt
        if span := dates.period(words, today, _tense(fact)):
            days = dates.bounds(facet.connector, span, dates.is_range(words))
            start, end = (day.isoformat() if day else None for day in days)
            return Role(label, confidence, start, end)
    is_date = label == "Temporal" and detail.head.upos != "NOUN"
    quantity = None if is_date else amount(detail.words, detail.head)
    return Role(label, confidence, None, None, *(quantity or (None, None)))


def _is_offset(facet: Facet) -> bool:
    """Say whether a measure moves the date: "two weeks after 1 May"."""
    return any(word.upos == "NOUN" and word.kind == "time" for word in facet.markers)


def _tense(fact: Fact) -> dates.Tense:
    origin = fact.origin
    if fact.modality in ("future", "intended", "necessary"):
        return (
            "past"
            if len(origin.chain) > 1
            and fact.modality == "intended"
            and is_past(origin.head)
            and _is_fronted(fact)
            else "future"
        )
    return "past" if is_past(origin.head, perfect=True) else "present"


def _is_fronted(fact: Fact) -> bool:
    """Say whether a time belongs to the deciding, not the deed: "on Monday agreed to sell"."""
    times = (
        f.detail
        for f in fact.facets
        if isinstance(f.detail, Phrase) and f.detail.head.kind == "time"
    )
    return all(time.head.index < fact.origin.head.index for time in times)
