"""The formats of `kgbuild extract`, as functions that a worker can run on a document."""

from collections.abc import Callable

from kgbuild.facts import Document, Extraction
from kgbuild.graph.document import as_json, json_line
from kgbuild.options import Options
from kgbuild.views.conllu import conllu
from kgbuild.views.notation import nestie, stuffie
from kgbuild.views.triples import triples
from kgbuild.views.tuples import tuples

FORMATS: dict[str, Callable[[Extraction], str]] = {
    "text": stuffie,
    "nested": nestie,
    "jsonl": lambda extraction: json_line(as_json(extraction)),
    "tuples": tuples,
    "triples": triples,
}


def render(name: str, options: Options, document: Document) -> str:
    from kgbuild import pipeline  # slow to load, and only the workers need it

    if name == "conllu":
        return conllu(document, pipeline.parse(document, options))
    return FORMATS[name](pipeline.run(document, options))
