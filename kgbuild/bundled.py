"""Where the files that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
MODELS = _PACKAGE / "models"
PARSER_MODEL = MODELS / "parser"
FACET_MODEL = MODELS / "facets.npz"
CONFIDENCE_MODEL = MODELS / "confidence.json"
COREFERENCE_MODEL = MODELS / "coreference.npz"


def folder(name: str) -> Path:
    """Find `cypher`, `schemas` or `loaders`: in an installed package, or else the checkout."""
    installed = _PACKAGE / "_bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name
