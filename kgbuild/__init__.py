"""kgbuild turns English documents into a knowledge graph of nested facts."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kgbuild.api.graph import Graph
    from kgbuild.api.texts import extract, train_facets
    from kgbuild.errors import KgbuildError
    from kgbuild.query.results import Facet, Fact, Facts, Mention

__all__ = ["Facet", "Fact", "Facts", "Graph", "KgbuildError", "Mention", "extract", "train_facets"]
_HOMES = {
    "Graph": "api.graph",
    "extract": "api.texts",
    "train_facets": "api.texts",
    "KgbuildError": "errors",
}

# onnxruntime reports its use to its maker unless this is set before it loads. kgbuild is offline.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    """Import on use, so that `kgbuild --help` is quick."""
    if name not in __all__:
        raise AttributeError(f"module 'kgbuild' has no attribute {name!r}")
    return getattr(import_module(f"kgbuild.{_HOMES.get(name, 'query.results')}"), name)


def __dir__() -> list[str]:
    return __all__
