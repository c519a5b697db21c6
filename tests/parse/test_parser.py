from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild import pipeline
from kgbuild.facts import Document
from kgbuild.options import Options
from kgbuild.parse.layout import blocks
from kgbuild.parse.lemmas import lemma_of
from kgbuild.parse.tokens import tokenise
from kgbuild.parse.trees import best_tree, find_cycle

TOKENS = {
    "clitics": "Ada|'s|dog|did|n't|bark|.",
    "abbreviations": "Dr.|Orlo|left|the|U.S.|today",
    "money": "It|cost|$|1,200.50|,|or|4|%",
}
TEXTS = {
    "clitics": "Ada's dog didn't bark.",
    "abbreviations": "Dr. Orlo left the U.S. today",
    "money": "It cost $1,200.50, or 4%",
}
LAYOUTS = {
    "a wrapped line goes on": ("The ferry left the harbour with\nall of its crew.", 1),
    "a heading stands alone": ("Port news\nThe ferry left the harbour with all of its crew.", 2),
    "so does each bullet": ("Today:\n- Ada left\n- Bo stayed", 3),
}


def parse(text, **options):
    return list(pipeline.parse(Document("", text), Options(**options)))


@pytest.mark.parametrize("case", TOKENS)
def test_tokens(case):
    assert "|".join(token.form for token in tokenise(TEXTS[case], 0, 99)) == TOKENS[case]


@pytest.mark.parametrize(("text", "count"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(text, count):
    assert len(list(blocks(text))) == count


@given(st.integers(1, 5), st.integers(0, 10_000))
def test_best_tree_is_the_best_of_all_trees(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size + 1, size + 1)).astype(np.float32)

    def total(heads):
        return sum(scores[word, head] for word, head in enumerate(heads) if word)

    everything = ([0, *heads] for heads in product(range(size + 1), repeat=size))
    valid = [heads for heads in everything if heads.count(0) == 2 and not find_cycle(heads)]
    assert best_tree(scores) == max(valid, key=total)


def test_one_pass_gives_tags_lemmas_tree_names_and_vectors():
    (sentence,) = parse("Maria Lopez sent two ships to Norway.")
    assert [(w.lemma, w.upos, w.head + 1, w.deprel, w.name) for w in sentence.words] == [
        ("Maria", "PROPN", 3, "nsubj", "B-person"),
        ("Lopez", "PROPN", 1, "flat", "I-person"),
        ("send", "VERB", 0, "root", "O"),
        ("two", "NUM", 5, "nummod", "O"),
        ("ship", "NOUN", 3, "obj", "O"),
        ("to", "ADP", 7, "case", "O"),
        ("Norway", "PROPN", 3, "obl", "B-place"),
        (".", "PUNCT", 3, "punct", "O"),
    ]
    assert len(sentence.vectors) == 8


def test_an_abbreviation_does_not_end_a_sentence():
    assert [len(s.words) for s in parse("Mr. Orlo met Dr. Brune. They left.")] == [6, 3]


def test_a_long_sentence_is_one_whole_tree():
    (sentence,) = parse("Ada sold " + "tin , " * 300 + "and wool", pretokenized=True)
    (root,) = (word for word in sentence.words if word.parent is None)
    assert len(root.subtree()) == len(sentence.words) == 604


def test_leftover_tags_are_not_words():
    sentences = parse('<h1>News</h1><p><a href="x">Ada</a> left.</p>')
    assert [[(w.form, w.start_char) for w in s.words] for s in sentences] == [
        [("News", 4)],
        [("Ada", 28), ("left", 36), (".", 40)],
    ]


def test_a_consonant_is_only_undoubled_where_it_is_double():
    edits, words = ["ting>", "ing>e"], {"media", "bat"}.__contains__
    assert [lemma_of(form, "VBG", edits, {}, words) for form in ("mediating", "batting")] == [
        "mediate",
        "bat",
    ]


def test_a_doubled_consonant_leaves_the_lemma():
    forms = ("barred", "dubbed", "boycotted")
    lemmas = [lemma_of(form, "VBD", ["ed>"], {}, lambda word: True) for form in forms]
    assert lemmas == ["bar", "dub", "boycott"]
