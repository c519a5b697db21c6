"""python -m benchmarks.parsing DATA: the parser's scores, by the official UD scorer."""

import io
import re
from pathlib import Path

import click
from udtools import udeval

from benchmarks.running import data_folder, kgbuild, print_table

METRICS = ("Words", "Sentences", "UPOS", "Lemmas", "UAS", "LAS")


def _raw_text(treebank: str) -> str:
    parts = []
    for block in treebank.strip().split("\n\n"):
        opens = "# newpar" in block or "# newdoc" in block
        parts += ["\n\n" if opens else " ", re.findall(r"^# text = (.*)", block, re.MULTILINE)[0]]
    return "".join(parts)


def _gold_tokens(treebank: str) -> tuple[str, str]:
    """Give the words as pretokenized text, and the treebank with only those words."""
    words_only = re.sub(r"^\d+[-.]\d+\t.*\n", "", treebank, flags=re.MULTILINE)
    blocks = words_only.strip().split("\n\n")
    sentences = (re.findall(r"^\d+\t([^\t]*)", block, re.MULTILINE) for block in blocks)
    return "\n".join(" ".join("".join(w.split()) for w in words) for words in sentences), words_only


def _scores(gold: str, parsed: str) -> list[float]:
    loaded = [udeval.load_conllu(io.StringIO(text), "", {}) for text in (gold, parsed)]
    results = udeval.evaluate(*loaded)
    return [100 * results[metric].f1 for metric in METRICS]


@click.command()
@data_folder
@click.option("--test", is_flag=True, help="Also score EWT test, which is never tuned on.")
def main(data: Path, test: bool) -> None:
    rows = []
    for name in ("ewt/dev", "gum/dev", *["ewt/test"] * test):
        treebank = (data / f"{name}.conllu").read_text(encoding="utf-8")
        tokens, words_only = _gold_tokens(treebank)
        parsed = kgbuild("parse", "--pretokenized", "-", text=tokens)
        rows.append((name, "gold tokens", *_scores(words_only, parsed)))
        parsed = kgbuild("parse", "-", text=_raw_text(treebank))
        rows.append((name, "raw text", *_scores(treebank, parsed)))
    print_table(("Set", "Input", *METRICS), rows)


if __name__ == "__main__":
    main()
