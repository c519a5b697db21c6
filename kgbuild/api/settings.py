"""The keyword arguments that say how to read and extract."""

from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from kgbuild.errors import InputError, KgbuildError
from kgbuild.options import Options, ParserName

Place = str | PathLike[str]


class Settings(TypedDict, total=False):
    pretokenized: bool
    explicit: bool
    min_confidence: float
    parser: ParserName
    parser_dir: Place | None
    facet_model: Place | None


def content_of(path: Place) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def options_from(settings: Settings) -> Options:
    values: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
    if values.get("parser", "builtin") not in ("builtin", "stanza"):
        raise KgbuildError(f"the parser is builtin or stanza, not {values['parser']}")
    if "parser_dir" in values:
        if values.get("parser") != "stanza":
            raise KgbuildError("--parser-dir holds Stanza's models; add --parser stanza")
        values["parser_dir"] = Path(values["parser_dir"]).resolve()
    if "facet_model" in values:
        from kgbuild.label.classifier import Classifier

        values["facet_model"] = content_of(values["facet_model"])
        Classifier.load(values["facet_model"], settings["facet_model"])
    values["min_confidence"] = float(values.get("min_confidence", 0))
    return Options(**values)
