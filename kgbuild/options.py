"""The settings that change what is extracted."""

from dataclasses import dataclass, replace
from pathlib import Path

from kgbuild.facts import stable_id

_STAGES = ("read", "parse", "extract", "label", "resolve", "graph", "models")


@dataclass(frozen=True)
class Options:
    pretokenized: bool = False
    explicit: bool = False
    min_confidence: float = 0.0
    facet_model: Path | None = None

    def fingerprint(self) -> str:
        """Name these settings together with the code and the models that they steer.

        The parser's manifest holds the checksum of its large file.
        """
        package = Path(__file__).parent
        files = sorted(
            file
            for stage in _STAGES
            for file in (package / stage).rglob("*")
            if file.suffix in (".py", ".toml", ".npz") or file.name == "manifest.json"
        )
        files += [self.facet_model] if self.facet_model else []
        contents = (file.read_bytes().decode("latin-1") for file in files)
        return stable_id(replace(self, facet_model=None), *contents)
