"""Stanza's real pipeline, with tiny models that learn a few sentences by heart."""

import json
import sys
from importlib import import_module
from importlib.util import find_spec

import pytest

from kgbuild import KgbuildError, extract
from tests.trees import tree

TREES = (
    "Ada/NNP/2/nsubj sold/VBD/0/root tin/NN/2/obj in/IN/5/case 2019/CD/2/obl ././2/punct",
    "Bo/NNP/3/nsubj never/RB/3/advmod left/VBD/0/root ././3/punct",
)
TEXT = "Ada sold tin in 2019 . Bo never left ."
COMMON = "--lang en --shorthand en_tiny --save_name tiny.pt --seed 1 --dropout 0 --hidden_dim 32"
TAGGING = (
    "--no_pretrain --no_char --word_cutoff 1 --word_dropout 0 --num_layers 1 "
    "--deep_biaff_hidden_dim 32 "
    "--max_steps 60 --eval_interval 60 --batch_size 100 --lr 0.02 --optim adam --no_second_optim "
    "--augment_nopunct 0 --train_file tiny.conllu --eval_file tiny.conllu"
)
TRAINERS = {
    "tokenize": (
        "tokenizer",
        "--txt_file tiny.txt --label_file tiny.labels --dev_txt_file tiny.txt "
        "--dev_label_file tiny.labels "
        "--dev_conll_gold tiny.conllu --conll_file out.conllu --mwt_json_file "
        "mwt.json --no_use_mwt "
        "--steps 80 --eval_steps 80 --batch_size 4 --max_seqlen 100 --lr0 0.01",
    ),
    "pos": ("tagger", TAGGING),
    "depparse": ("parser", f"{TAGGING} --no_checkpoint"),
}

needs_stanza = pytest.mark.skipif(not find_spec("stanza"), reason="this needs the stanza extra")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    blocks = [
        "".join(
            f"{w.index + 1}\t{w.form}\t{w.lower}\t{w.upos}\t{w.xpos}\t_\t"
            f"{w.head + 1}\t{w.deprel}\t_\t_\n"
            for w in tree(spec).words
        )
        for spec in TREES
    ]
    labels = "0".join("0" * (len(word) - 1) + "12"[word == "."] for word in TEXT.split())
    packages = {"default": dict.fromkeys(TRAINERS, "tiny") | {"lemma": "identity"}}
    files = {
        "tiny.conllu": "\n".join(blocks * 10) + "\n",
        "tiny.txt": "\n\n".join([TEXT] * 10),
        "tiny.labels": "\n\n".join([labels] * 10),
        "mwt.json": "[]",
        "resources.json": json.dumps(
            {"en": {name: {"tiny": {}} for name in TRAINERS} | {"packages": packages}}
        ),
    }
    for name, content in files.items():
        (folder / name).write_text(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, (module, options) in TRAINERS.items():
            import_module(f"stanza.models.{module}").main(
                f"{COMMON} {options} --save_dir en/{name}".split()
            )
    return folder


@needs_stanza
@pytest.mark.parametrize("pretokenized", [False, True])
def test_stanzas_trees_give_the_same_kind_of_facts(models, pretokenized):
    text = "\n\n" + TEXT.replace(". ", ".\n")
    sold, left = extract(text, parser="stanza", parser_dir=models, pretokenized=pretokenized)
    assert (sold.subject.text, sold.object.text, sold.facets[0].date_from) == (
        "Ada",
        "tin",
        "2019-01-01",
    )
    assert (left.negated, left.subject.start_char) == (True, text.index("Bo"))


@needs_stanza
def test_missing_models_are_explained(tmp_path):
    with pytest.raises(KgbuildError, match=r"stanza\.download"):
        extract(TEXT, parser="stanza", parser_dir=tmp_path)


def test_a_missing_extra_is_explained(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(KgbuildError, match="pip install"):
        extract(TEXT, parser="stanza", parser_dir=tmp_path)
