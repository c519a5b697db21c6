import json
from pathlib import Path

import kgbuild
from kgbuild.label.classifier import Classifier
from kgbuild.label.examples import bundled_examples

LAWS = {
    "Police held him": "the Terrorism Act",
    "The court fined them": "the Clean Air Act",
    "She sued the city": "the Civil Rights Act",
}


def test_the_model_has_all_35_labels():
    assert set(Classifier.load().labels) == {example.label for example in bundled_examples()}
    assert len(Classifier.load().labels) == 35


def test_a_user_adds_a_label_and_keeps_the_others(run):
    rows = (
        {"text": f"{clause} under {law}.", "facet": f"under {law}", "label": "Law"}
        for clause, law in LAWS.items()
    )
    Path("mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "3 of the 3" in run("train", "facets", "mine.jsonl", "-o", "mine.model").stderr
    (fact,) = kgbuild.extract(
        "They charged her under the Fraud Act in 2019.", facet_model="mine.model"
    )
    assert [facet.label for facet in fact.facets] == ["Law", "Temporal"]


def test_bad_examples_and_models_are_named(run):
    Path("mine.jsonl").write_text('{"text": "Ada left.", "facet": "in May", "label": "Temporal"}')
    assert "mine.jsonl:1" in run("train", "facets", "mine.jsonl", "-o", "m", status=1).stderr
    assert (
        "mine.jsonl: this is not"
        in run("extract", "-", "--facet-model", "mine.jsonl", status=1).stderr
    )
