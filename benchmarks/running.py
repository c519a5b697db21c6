"""Run kgbuild as a user does, and print results as Markdown."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple

import click

from training.tables import json_lines

KGBUILD = (sys.executable, "-m", "kgbuild")
data_folder = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


def kgbuild(*arguments: object, text: str | None = None) -> str:
    command = [*KGBUILD, *map(str, arguments)]
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the process and all its children
    megabytes: float  # the peak of its largest process


def measured(*command: object, output: Path | None = None) -> Cost:
    started = time.monotonic()
    with (output or Path(os.devnull)).open("wb") as sink, TemporaryFile() as errors:
        process = subprocess.Popen(list(map(str, command)), stdout=sink, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            errors.seek(0)
            raise click.ClickException(f"{command} failed: {errors.read().decode()[-2000:]}")
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def medians(commands: Mapping[str, Callable[[], Cost]], rounds: int = 3) -> dict[str, Cost]:
    """Take turns, so that a slow spell of the machine falls on all alike."""
    turns = [{name: run() for name, run in commands.items()} for _ in range(rounds)]
    return {
        name: Cost(*map(median, zip(*(turn[name] for turn in turns), strict=True)))
        for name in commands
    }


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")


def write_articles(data: Path, folder: Path, name: str = "text_wikinews", step: int = 1) -> int:
    """Write every `step`th article as a file, and give the number of their words."""
    folder.mkdir(parents=True, exist_ok=True)
    articles = json_lines(data / name / "docs.jsonl")[::step]
    for article in articles:
        (folder / f"{article['id']}.txt").write_text(article["text"], encoding="utf-8")
    return sum(len(article["text"].split()) for article in articles)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (columns, ["---"] * len(columns), *rows):
        print("| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in row) + " |")
    print()


def print_calibration(outcomes: Sequence[tuple[float, bool]]) -> None:
    """Set confidences beside the share that was right, in three equal bands."""
    ranked = sorted(outcomes, key=lambda outcome: outcome[0])
    bands = [ranked[len(ranked) * n // 3 : len(ranked) * (n + 1) // 3] for n in range(3)]
    rows = [
        (name, *(100 * sum(column) / len(band) for column in zip(*band, strict=True)))
        for name, band in zip(("Lowest third", "Middle", "Highest"), bands, strict=True)
    ]
    print_table(("By confidence", "Mean confidence, %", "Right, %"), rows)
