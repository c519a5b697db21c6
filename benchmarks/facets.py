"""python -m benchmarks.facets DATA: the facet labeller, on sets that it was not trained on."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
from sklearn.model_selection import KFold

from benchmarks.running import data_folder, print_calibration, print_table
from kgbuild.label.classifier import Classifier
from training.facets import sources
from training.facets.fit import accuracy, fit, weighted
from training.facets.sources import Labelled
from training.tables import json_lines, tsv_rows

LABELS = Path(__file__).with_name("labels")


def _held_out(data: Path) -> dict[str, list[Labelled]]:
    files = {"STREUSLE dev": data / "streusle/dev.jsonl", "PASTRIE dev": data / "pastrie/dev.jsonl"}
    sets = {
        name: [item for item in sources.supersenses(path) if item.of_verb]
        for name, path in files.items()
    }
    return sets | {"News": list(sources.model_labelled(data, LABELS / "facets.tsv"))}


def _by_label(model: Classifier, items: Sequence[Labelled]) -> None:
    pairs = [
        (label, label if label in item.also_right else item.label, chance)
        for item, (label, chance) in zip(
            items, model.predict([item.instance for item in items]), strict=True
        )
    ]
    given, gold = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    right = Counter(label for label, answer, _ in pairs if label == answer)
    rows = [
        (
            label,
            gold[label],
            *(100 * right[label] / n if n else "" for n in (given[label], gold[label])),
        )
        for label in sorted(model.labels, key=lambda label: -gold[label])
    ]
    print_table(("Label", "Facets", "Precision", "Recall"), rows)
    print_calibration([(chance, label == answer) for label, answer, chance in pairs])


def _ablations(data: Path, wordnet: Path, sets: dict[str, list[Labelled]]) -> None:
    found = sources.training_sources(data, wordnet)
    rows = []
    for left_out in ("", *found):
        model = fit(weighted({name: items for name, items in found.items() if name != left_out}))
        name = f"Without {left_out} ({len(found[left_out]):,})" if left_out else "All"
        rows.append((name, *(accuracy(model, items) for items in sets.values())))
    print_table(("Training data", *sets), rows)
    everything = weighted(found)
    scores = {}
    for name, kinds in {
        "Structural": (False, True),
        "Textual": (True, False),
        "Both": (True, True),
    }.items():
        folds = KFold(10, shuffle=True, random_state=0).split(everything)
        scores[name] = (
            sum(
                accuracy(
                    fit([everything[at] for at in train], *kinds),
                    [everything[at][0] for at in test],
                )
                for train, test in folds
            )
            / 10
        )
    print_table(("Features", "Accuracy, 10-fold"), scores.items())


def _glosses(data: Path, wordnet: Path) -> None:
    senses = json_lines(data / "dict_wiktionary/senses.jsonl")
    labeller = sources.gloss_labeller(wordnet)
    answers = [
        (labeller.label(senses[int(row["line"]) - 1]["gloss"]), row["labels"].split())
        for row in tsv_rows(LABELS / "glosses.tsv")
    ]
    kept = [label in right for (label, overlaps), right in answers if overlaps]
    every = [label in right for (label, _), right in answers]
    print_table(
        ("Glosses", "Count", "Precision"),
        [
            (name, len(hits), 100 * sum(hits) / len(hits))
            for name, hits in (
                ("All", every),
                ("With a word of their label's context, as used in training", kept),
            )
        ],
    )


@click.command()
@data_folder
@sources.wordnet_option
@click.option("--ablations", is_flag=True, help="Also retrain without each source and feature set.")
def main(data: Path, wordnet: Path, ablations: bool) -> None:
    model, sets = Classifier.load(), _held_out(data)
    print_table(
        ("Set", "Facets", "Accuracy"),
        [(name, len(items), accuracy(model, items)) for name, items in sets.items()],
    )
    _by_label(model, [item for items in sets.values() for item in items])
    if ablations:
        _glosses(data, wordnet)
        _ablations(data, wordnet, sets)


if __name__ == "__main__":
    main()
