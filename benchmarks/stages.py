"""python -m benchmarks.stages DATA: where the time from text to facts goes, by sampling."""

import signal
import time
from collections import defaultdict
from pathlib import Path
from types import FrameType

import click

from benchmarks.running import data_folder, print_table
from kgbuild import pipeline
from kgbuild.facts import Document
from kgbuild.options import Options
from training.tables import json_lines

STAGES = ("parse", "label", "resolve", "extraction")  # the first in the stack is charged


@click.command()
@data_folder
def main(data: Path) -> None:
    seconds: dict[str, float] = defaultdict(float)
    last = time.process_time()

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal last
        modules = set()
        while frame:
            modules.add(".".join(frame.f_globals["__name__"].split(".")[:2]))
            frame = frame.f_back
        stage = next((name for name in STAGES if f"kgbuild.{name}" in modules), "other")
        now = time.process_time()
        seconds["the model" if "onnxruntime.capi" in modules else stage] += now - last
        last = now

    articles = json_lines(data / "text_wikinews/docs.jsonl")[::3]
    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    for article in articles:
        pipeline.run(Document("", article["text"], date="2020-01-01"), Options())
    signal.setitimer(signal.ITIMER_REAL, 0)
    total = sum(seconds.values())
    print_table(
        ("Stage", "%"),
        sorted(((k, 100 * v / total) for k, v in seconds.items()), key=lambda row: -row[1]),
    )


if __name__ == "__main__":
    main()
