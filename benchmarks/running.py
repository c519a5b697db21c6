"""Run kgbuild as a user does, and print results as Markdown."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

KGBUILD = (sys.executable, "-m", "kgbuild")
data_folder = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


def kgbuild(*arguments: object, text: str | None = None) -> str:
    command = [*KGBUILD, *map(str, arguments)]
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")


def records(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.split("\n") if line]


def write_articles(data: Path, folder: Path, name: str = "text_wikinews") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for article in map(json.loads, lines(data / name / "docs.jsonl")):
        (folder / f"{article['id']}.txt").write_text(article["text"], encoding="utf-8")


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (columns, ["---"] * len(columns), *rows):
        print("| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in row) + " |")
    print()
