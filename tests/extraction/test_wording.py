import pytest

from tests.trees import facts

TEXTS = {
    "a negated belief is not negated twice": (
        "I/PRP/3/nsubj never/RB/3/advmod thought:think/VBD/0/root Bo/NNP/5/nsubj "
        "won:win/VBD/3/ccomp",
        ["I never thought that Bo won", "Bo did not win, I thought"],
    ),
    "a question word stays in front": (
        "Ada/NNP/2/nsubj asked:ask/VBD/0/root what/WP/5/obj Bo/NNP/5/nsubj sold:sell/VBD/2/ccomp",
        ["Ada asked what Bo sold", "Bo sold what (questioned)"],
    ),
    "an infinitive with its own subject": (
        "Ada/NNP/2/nsubj paid:pay/VBD/0/root for/IN/6/mark Bo/NNP/6/nsubj to/TO/6/mark "
        "go/VB/2/advcl",
        ["Ada paid for Bo to go", "Bo went (intended)"],
    ),
    "an object pronoun becomes a subject": (
        "Ada/NNP/2/nsubj helped:help/VBD/0/root him/PRP/2/obj win/VB/2/xcomp",
        ["Ada helped him win", "he won"],
    ),
    "a floating quantifier is not copied": (
        "Ada/NNP/5/nsubj and/CC/3/cc Bo/NNP/1/conj both/RB/5/advmod left:leave/VBD/0/root",
        ["Ada left", "Bo left"],
    ),
    "a possessive covers bare conjuncts": (
        "Ada/NNP/2/nsubj sold:sell/VBD/0/root her/PRP$/4/nmod:poss house/NN/2/obj and/CC/6/cc "
        "car/NN/4/conj",
        ["Ada sold her house and car"],
    ),
    "the one who is quoted speaks": (
        "Ada/NNP/2/nsubj quoted:quote/VBD/0/root Bo/NNP/2/obj as/IN/5/mark saying:say/VBG/2/advcl "
        "tin/NN/7/nsubj fell:fall/VBD/5/ccomp",
        [
            "Ada quoted Bo as saying that tin fell",
            "Bo said that tin fell",
            "tin fell, according to Bo",
        ],
    ),
    "a thing does not take a deed from a living one": (
        "Flu/NN/3/nsubj:pass was:be/VBD/3/aux:pass found:find/VBN/0/root in/IN/5/case "
        "horses/NNS/3/obl/animal after/IN/7/mark arriving:arrive/VBG/3/advcl",
        ["Flu was found in horses after arriving", "arrived"],
    ),
    "coordinated prepositions stay together": (
        "Ada/NNP/2/nsubj lives:live/VBZ/0/root in/IN/6/case or/CC/5/cc near/IN/3/conj "
        "Oslo/NNP/2/obl",
        ["Ada lives in or near Oslo"],
    ),
    "what is not wanted keeps its description": (
        "Ada/NNP/3/nsubj never/RB/3/advmod wanted:want/VBD/0/root a/DT/5/det car/NN/3/obj "
        "that/WP/7/nsubj leaks:leak/VBZ/5/acl:relcl",
        ["Ada never wanted a car that leaks", "a car leaks (hypothetical)"],
    ),
    "one description is not shared by a list": (
        "the/DT/2/det pilot/NN/0/root/person Ada/NNP/2/appos/person and/CC/5/cc "
        "Bo/NNP/3/conj/person",
        ["Ada is the pilot"],
    ),
    "an adverb before the connector is part of it": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root shortly/RB/6/advmod after/IN/6/mark "
        "Bo/NNP/6/nsubj came:come/VBD/2/advcl",
        ["Ada left shortly after Bo came", "Bo came"],
    ),
    "a relative clause agrees with its noun": (
        "ties/NNS/0/root with/IN/3/case Peru/NNP/1/nmod which/WP/6/nsubj are:be/VBP/6/cop "
        "old/JJ/3/acl:relcl",
        ["ties with Peru are old"],
    ),
}


@pytest.mark.parametrize(("words", "expected"), TEXTS.values(), ids=TEXTS)
def test_text(words, expected):
    assert [fact.text for fact in facts(words)] == expected


def test_quotation_marks_hold_only_the_speakers_very_words():
    found = facts(
        'Ada/NNP/2/nsubj said:say/VBD/0/root "/./5/punct we/PRP/5/nsubj sell/VBP/2/ccomp '
        'tin/NN/5/obj and/CC/8/cc zinc/NN/6/conj "/./5/punct'
    )
    assert [fact.text for fact in found[:2]] == ["Ada said “we sell tin”", "Ada said: we sell zinc"]
