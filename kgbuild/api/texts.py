"""What needs no graph: the facts of one text, and a facet model of the user's own."""

import datetime
from pathlib import Path
from typing import Unpack

from kgbuild import pipeline
from kgbuild.api.settings import Place, Settings, content_of, options_from
from kgbuild.drafting import draft_of
from kgbuild.errors import InputError
from kgbuild.facts import Document, stable_id
from kgbuild.graph.document import as_json
from kgbuild.label.adapt import adapted
from kgbuild.label.classifier import Classifier, Instance, instance_of
from kgbuild.label.examples import Example, bundled_examples, read_examples, site_in
from kgbuild.options import Options
from kgbuild.query.results import DocumentFacts, Facts
from kgbuild.read.dating import stated_day
from kgbuild.read.decoding import decode
from kgbuild.read.files import finished


def extract(
    text: str, date: str | datetime.date | None = None, **settings: Unpack[Settings]
) -> Facts:
    """Give the facts of a text. `date` is the day that "yesterday" is counted from."""
    day = None if date is None else stated_day(date)
    document = finished(Document("text", text, stable_id(text)[:8], date=day))
    if isinstance(document, InputError):
        raise document
    return DocumentFacts(as_json(pipeline.run(document, options_from(settings)))).all()


def train_facets(examples: Place, output: Place) -> tuple[int, int]:
    """Adapt the facet model to a JSON Lines file of {"text", "facet", "label"}, and write it.

    Give the number of examples that the new model labels as they ask, and of all examples.
    """
    if Path(output).resolve() == Path(examples).resolve():
        raise InputError(f"{output}: this holds the examples; name another file for the model")
    given = list(read_examples(decode(content_of(examples), str(examples)), str(examples)))
    if not given:
        raise InputError(f"{examples}: this holds no examples")
    instances = [_instance(example) for example in given]
    labels = [example.label for example in given]
    anchors = [_instance(example) for example in bundled_examples()]
    model = adapted(Classifier.load(), list(zip(instances, labels, strict=True)), anchors)
    with draft_of(Path(output)) as draft:
        model.save(draft)
    answers = (label for label, _ in model.predict(instances))
    return sum(map(str.__eq__, labels, answers)), len(labels)


def _instance(example: Example) -> Instance:
    sentences = pipeline.parse(Document("", example.text), Options())
    found = site_in(sentences, example.start_char, example.end_char)
    if found is None:
        raise InputError(f"{example.where}: this facet has no words")
    return instance_of(*found)
