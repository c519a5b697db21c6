"""Let the teacher label the facets of raw text for the student."""

import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path

from kgbuild.batching import batched
from kgbuild.drafting import draft_of
from kgbuild.extraction.extractor import facts_of, in_context
from kgbuild.facts import Document
from kgbuild.label.classifier import Classifier, Instance, instance_of
from kgbuild.label.features import Site, Vectors, places, site_of
from kgbuild.weights import softmax
from training.facets import sources
from training.facets.fit import Weighted
from training.facets.student import Lesson
from training.facets.teacher import Teacher

TEACHER_SHARE = 0.7  # the rest of each answer is the linear model's, which errs differently
BATCH_CHARS = 500_000
MEASURED_NEWS = 4  # the news facets that are measured on come from every fourth article

Key = tuple[int, ...]  # a text's number, and the offsets of a facet's three words


def _texts(data: Path) -> Iterator[str]:
    for name, text in sources.articles(data).items():
        kind, _, number = name.partition("-")
        if kind != "wikinews" or int(number) % MEASURED_NEWS:
            yield text


def _facets(number: int, text: str) -> Iterator[tuple[Key, Site, Instance]]:
    sentences = list(in_context(sources.parse(text)))
    found = facts_of(Document("", text), sentences)
    for (sentence, _), facts in zip(sentences, found, strict=True):
        sites = (site_of(facet, fact) for fact in facts for facet in fact.facets)
        for at, site in {places(site): site for site in sites}.items():
            if sentence.vectors is not None:
                key = number, *(sentence.words[index].start_char for index in at)
                yield key, site, instance_of(site, sentence.vectors)


def _answers(data: Path, labelled: Sequence[Weighted], linear: Classifier) -> dict[Key, Vectors]:
    teacher, answers = Teacher(linear.labels), {}
    teacher.learn(*zip(*((item.site, item.label, w) for item, w in labelled), strict=True))
    for texts in batched(enumerate(_texts(data)), BATCH_CHARS, lambda text: len(text[1])):
        found = (facet for text in texts for facet in _facets(*text))
        keys, sites, instances = zip(*found, strict=True)
        own = softmax(linear.scores(instances))
        chances = TEACHER_SHARE * teacher.chances(sites) + (1 - TEACHER_SHARE) * own
        answers.update(dict(zip(keys, chances / chances.sum(1, keepdims=True), strict=True)))
    return answers


def lessons(
    data: Path, labelled: Sequence[Weighted], linear: Classifier, checkpoint: Path
) -> Iterator[Lesson]:
    """The answers are kept by their offsets, so a new parser can use them again."""
    if not checkpoint.exists():
        with draft_of(checkpoint) as draft:
            draft.write_bytes(pickle.dumps(_answers(data, labelled, linear)))
    answers = pickle.loads(checkpoint.read_bytes())
    for text in enumerate(_texts(data)):
        for key, _, instance in _facets(*text):
            if key in answers:
                yield instance, answers[key]
