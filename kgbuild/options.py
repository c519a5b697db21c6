"""The settings that change what is extracted."""

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Literal

_STAGES = ("read", "parse", "extraction", "label", "resolve", "graph", "models")
_STEERING = (".py", ".toml", ".txt", ".npz", ".json")

ParserName = Literal["builtin", "stanza"]


@dataclass(frozen=True)
class Options:
    pretokenized: bool = False
    explicit: bool = False
    min_confidence: float = 0.0
    parser: ParserName = "builtin"
    parser_dir: Path | None = field(default=None, repr=False)
    facet_model: bytes | None = field(default=None, repr=False)  # a worker may not see the file


@lru_cache(maxsize=4)
def fingerprint(options: Options) -> str:
    """Name some settings together with the code and the models that they steer.

    The parser's manifest holds the checksum of its large file.
    """
    package = Path(__file__).parent
    files = [
        *package.glob("*"),
        *(file for name in _STAGES for file in (package / name).rglob("*")),
    ]
    digest = sha256(repr(options).encode() + (options.facet_model or b""))
    for file in sorted(file for file in files if file.suffix in _STEERING):
        digest.update(file.read_bytes())
    for model in sorted(options.parser_dir.glob("en/*/*.pt")) if options.parser_dir else ():
        with model.open("rb") as opened:
            digest.update(file_digest(opened, "sha256").digest())
    return digest.hexdigest()[:20]
