"""Read the data sets' JSON Lines, and the project's own label files."""

import csv
import json
from pathlib import Path
from typing import Any

HELD_OUT_NEWS = 5  # every fifth article is kept from the parser, so that it can be read as fresh


def json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").strip().split("\n")]


def tsv_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader((line for line in file if line[0] != "#"), delimiter="\t"))
