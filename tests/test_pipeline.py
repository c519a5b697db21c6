import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kgbuild
from kgbuild import pipeline
from kgbuild.errors import InputError
from kgbuild.facts import Document
from kgbuild.graph.document import arguments, as_json
from kgbuild.options import Options
from kgbuild.read.conllu import read_trees
from kgbuild.views.formats import FORMATS

WORDS = """Ada Orlo Acme Norway he it they who that said denied sold is was not never to of by and
    or because if the a no tin ships president 2019 March $ 4 % , . ? " ( ) - 's 🚢 é
""".split()  # noqa: SIM905
TEXTS = st.text(max_size=200) | st.lists(st.sampled_from([*WORDS, "\n"]), max_size=60).map(" ".join)


@settings(max_examples=300)
@given(TEXTS, st.booleans())
def test_any_text_gives_spans_that_equal_their_slices(text, pretokenized):
    try:
        extraction = pipeline.run(Document("any", text, date="2019-03-12"), Options(pretokenized))
    except InputError as error:
        assert "not English" in str(error)
        return
    assert all(isinstance(render(extraction), str) for render in FORMATS.values())
    document = as_json(extraction)
    parts = [part for fact in document["facts"] for part in (*arguments(fact), fact["predicate"])]
    for part in (*parts, *document["mentions"]):
        if part.get("start_char") is not None:
            assert text[part["start_char"] : part["end_char"]] == part["text"]
    facts, entities = ({item["id"] for item in document[kind]} for kind in ("facts", "entities"))
    assert (len(facts), len(entities)) == (len(document["facts"]), len(document["entities"]))
    assert {part["fact"] for part in parts if "fact" in part} <= facts
    assert {part["entity"] for part in parts if "entity" in part} <= entities


def test_facts_have_labels_dates_and_resolved_names():
    text = "Maria Lopez runs the mill. She closed it yesterday because of a flood."
    fact = kgbuild.extract(text, date="12 March 2019")[-1]
    assert (fact.subject.text, fact.subject.name, fact.lemma) == ("She", "Maria Lopez", "close")
    assert [(f.label, f.date_from) for f in fact.facets] == [
        ("Temporal", "2019-03-11"),
        ("Cause", None),
    ]
    assert kgbuild.extract(text)[-1].facets[0].date_from is None


def test_filters():
    text = "President Maria Lopez said that the mill closed."
    assert [fact.lemma for fact in kgbuild.extract(text)] == ["be", "say", "close"]
    assert [fact.lemma for fact in kgbuild.extract(text, explicit=True)] == ["say", "close"]
    assert kgbuild.extract(text, min_confidence=1) == []


def test_a_notebook_shows_text_as_text():
    html = kgbuild.extract("Ada Orlo never sold the big <q> tag.")._repr_html_()
    assert "<q" not in html and "&lt;" in html and "negated" in html


def test_only_a_long_text_is_refused_for_its_language():
    sentence = "Die Fähre verließ gestern den Hafen, weil der Wind nachgelassen hatte. "
    assert isinstance(kgbuild.extract(sentence), list)
    with pytest.raises(InputError, match="not English"):
        kgbuild.extract(sentence * 6)


RELATIONS = """nsubj nsubj:pass nsubj:outer csubj obj iobj obl obl:agent ccomp xcomp advcl acl
    acl:relcl advcl:relcl conj cc cop aux aux:pass mark case nmod nmod:poss nmod:desc appos flat
    compound det advmod nummod parataxis expl punct root""".split()  # noqa: SIM905
TAGS = [
    "VERB VBD",
    "VERB VBN",
    "VERB VBG",
    "AUX VBZ",
    "NOUN NN",
    "PROPN NNP",
    "PRON WP",
    "ADV RB",
    "ADP IN",
    "NUM CD",
    "PUNCT .",
]


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_any_tree_from_another_parser_is_read(rng):
    order = rng.sample(range(1, 15), 14)
    heads = {word: rng.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
    rows = (
        (
            word,
            rng.choice(WORDS),
            "_",
            *rng.choice(TAGS).split(),
            "_",
            head,
            rng.choice(RELATIONS),
            "_",
            "_",
        )
        for word, head in sorted(heads.items())
    )
    conllu = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    extraction = pipeline.run(
        Document("any", read_trees(conllu, "any")[0], conllu=conllu), Options()
    )
    assert all(isinstance(render(extraction), str) for render in FORMATS.values())
