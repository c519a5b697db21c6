"""Small trained models, as plain arrays with a manifest that ties them to the parser."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kgbuild import bundled
from kgbuild.errors import KgbuildError

Arrays = dict[str, NDArray[np.float32]]


@cache
def parser_id() -> str:
    model: str = json.loads((bundled.PARSER_MODEL / "manifest.json").read_bytes())["id"]
    return model


def save(path: Path, manifest: dict[str, Any], arrays: Arrays) -> None:
    described = json.dumps(manifest | {"parser": parser_id()}).encode()
    halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, manifest=np.frombuffer(described, np.uint8), **halved)
    path.write_bytes(buffer.getvalue())


def load(content: bytes, where: object) -> tuple[dict[str, Any], Arrays]:
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as file:
            manifest = json.loads(file["manifest"].tobytes())
            arrays = {name: file[name].astype(np.float32) for name in file if name != "manifest"}
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise KgbuildError(f"{where}: this is not a kgbuild model file") from error
    if manifest["parser"] != parser_id():
        raise KgbuildError(f"{where}: this was trained on another parser's vectors; train it again")
    return manifest, arrays


def softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: NDArray[np.float32] = raised / raised.sum(-1, keepdims=True)
    return shares
