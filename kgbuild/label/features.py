"""The features of a facet (StuffIE, section 5.3). Training and inference share this."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kgbuild.extraction.clauses import is_clause, is_passive
from kgbuild.facts import Facet, Fact, Phrase
from kgbuild.syntax import Word

Vectors = NDArray[np.float32]


class Site(NamedTuple):
    """Where a facet stands in its tree."""

    connector: str | None
    markers: Sequence[Word]
    detail: Word
    governor: Word


def site_of(facet: Facet, fact: Fact) -> Site:
    detail = facet.detail
    head = (
        detail.head if isinstance(detail, Phrase) else (*detail.origin.chain, detail.origin.head)[0]
    )
    return Site(facet.connector, facet.markers, head, fact.origin.head)


def places(site: Site) -> tuple[int, int, int]:
    """Index the connector, the detail's head and the governor."""
    marker = next((w for w in reversed(site.markers) if w.deprel in ("case", "mark")), None)
    first = marker or (site.markers[-1] if site.markers else site.detail)
    return first.index, site.detail.index, site.governor.index


def textual(site: Site, vectors: Vectors) -> Vectors:
    return vectors.take(places(site), 0).ravel()


def structural(site: Site) -> list[str]:
    detail, governor = site.detail, site.governor
    connector = site.connector or "_"
    shape = f"clause {detail.xpos}" if is_clause(detail) else detail.upos
    kind = detail.kind if detail.upos in ("NOUN", "PROPN", "NUM", "PRON", "SYM") else shape
    verb, head = governor.lemma.lower(), detail.lemma.lower()
    counted = detail.upos == "NUM" or detail.child("nummod") is not None
    features = [
        f"connector {connector}",
        f"kind {kind}",
        f"head {head}",
        f"governor {verb}",
        f"name {detail.name_type}",
        f"deprel {detail.deprel} {shape}",
        f"{connector} + kind {kind}",
        f"{connector} + shape {shape}",
        f"{connector} + head {head}",
        f"{connector} + governor {verb}",
        f"{connector} + counted {counted} {kind == 'time'}",
        f"{connector} + fronted {detail.index < governor.index}",
        f"{connector} + voice {is_passive(governor)} {governor.child('obj') is not None}",
    ]
    if detail.upos == "ADV":
        features.append(f"adverb {head.endswith('ly')}")
    return features
