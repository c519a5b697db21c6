import pytest

from tests.trees import facts, show

CLAUSES = {
    "subject, verb and object": (
        "Ada/NNP/2/nsubj sold:sell/VBD/0/root tin/NN/2/obj",
        ["(Ada; sell; tin)"],
    ),
    "a phrase of the verb is a facet": (
        "Ada/NNP/2/nsubj grew:grow/VBD/0/root up/RP/2/compound:prt in/IN/5/case Oslo/NNP/2/obl",
        ["(Ada; grow up; _) <in; Oslo>"],
    ),
    "a phrase of the noun is not": (
        "Ada/NNP/2/nsubj sold:sell/VBD/0/root tin/NN/2/obj from/IN/5/case Peru/NNP/3/nmod",
        ["(Ada; sell; tin from Peru)"],
    ),
    "copula": ("Tin/NN/3/nsubj is:be/VBZ/3/cop soft/JJ/0/root", ["(Tin; be; soft)"]),
    "indirect object": (
        "Ada/NNP/2/nsubj gave:give/VBD/0/root Bo/NNP/2/iobj tin/NN/2/obj",
        ["(Ada; give; tin) <to; Bo>"],
    ),
    "passive with an agent": (
        "Tin/NN/3/nsubj:pass was:be/VBD/3/aux:pass sold:sell/VBN/0/root "
        "by/IN/5/case Ada/NNP/3/obl:agent",
        ["(Ada; sell; Tin)"],
    ),
    "passive without one": (
        "Tin/NN/3/nsubj:pass was:be/VBD/3/aux:pass sold:sell/VBN/0/root",
        ["(Tin; be sold; _)"],
    ),
    "fixed connector": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root because/IN/5/case of/IN/3/fixed rain/NN/2/obl",
        ["(Ada; leave; _) <because of; rain>"],
    ),
    "connector with a noun": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root in/IN/4/case response/NN/2/obl "
        "to/IN/6/case threats/NNS/4/nmod",
        ["(Ada; leave; _) <in response to; threats>"],
    ),
    "clause as a facet": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root after/IN/4/mark "
        "selling:sell/VBG/2/advcl tin/NN/4/obj",
        ["(Ada; leave; _) <after; #sell>", "(Ada; sell; tin)"],
    ),
    "relative clause": (
        "Ada/NNP/2/nsubj met:meet/VBD/0/root Bo/NNP/2/obj who/WP/5/nsubj "
        "sells:sell/VBZ/3/acl:relcl tin/NN/5/obj",
        ["(Ada; meet; Bo)", "(Bo; sell; tin)"],
    ),
    "relative clause with a gap": (
        "the/DT/2/det ship/NN/0/root Ada/NNP/4/nsubj built:build/VBD/2/acl:relcl",
        ["(Ada; build; the ship)"],
    ),
    "participle": (
        "the/DT/2/det ship/NN/0/root carrying:carry/VBG/2/acl tin/NN/3/obj",
        ["(the ship; carry; tin)"],
    ),
    "object control": (
        "Ada/NNP/2/nsubj forced:force/VBD/0/root Bo/NNP/2/obj to/TO/5/mark leave/VB/2/xcomp",
        ["(Ada; force; Bo) <to; #leave>", "(Bo; leave; _)"],
    ),
    "a measure belongs to the connector": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root days/NNS/6/obl:unmarked after/IN/6/mark "
        "it/PRP/6/nsubj sank:sink/VBD/2/advcl",
        ["(Ada; leave; _) <after; #sink>", "(it; sink; _)"],
    ),
    "another script has no facts": ("Ада/NNP/2/nsubj продала/VBD/0/root олово/NN/2/obj", []),
    "who is a person": (
        "envoy/NN/0/root/person of/IN/3/case Peru/NNP/1/nmod who/WP/5/nsubj "
        "won:win/VBD/3/acl:relcl",
        ["(envoy of Peru; win; _)"],
    ),
    "a filler has no fact": ("you/PRP/2/nsubj know/VBP/0/root", []),
    "which is no person": (
        "envoy/NN/0/root/person of/IN/3/case Peru/NNP/1/nmod which/WP/5/nsubj "
        "won:win/VBD/1/acl:relcl",
        ["(Peru; win; _)"],
    ),
    "a fragment has no fact": ("the/DT/3/det old/JJ/3/amod ship/NN/0/root", []),
}
CONJUNCTS = {
    "objects split": (
        "Ada/NNP/2/nsubj sells:sell/VBZ/0/root tin/NN/2/obj and/CC/5/cc wool/NN/3/conj",
        ["(Ada; sell; tin)", "(Ada; sell; wool)"],
    ),
    "verbs keep their own objects": (
        "Ada/NNP/2/nsubj buys:buy/VBZ/0/root tin/NN/2/obj and/CC/5/cc "
        "sells:sell/VBZ/2/conj wool/NN/5/obj",
        ["(Ada; buy; tin)", "(Ada; sell; wool)"],
    ),
    "a joint subject stays whole": (
        "Acme/NNP/4/nsubj and/CC/3/cc Beta/NNP/1/conj merged:merge/VBD/0/root",
        ["(Acme and Beta; merge; _)"],
    ),
    "so does between": (
        "Ada/NNP/2/nsubj sails:sail/VBZ/0/root between/IN/4/case Oslo/NNP/2/obl "
        "and/CC/6/cc Kiel/NNP/4/conj",
        ["(Ada; sail; _) <between; Oslo and Kiel>"],
    ),
    "and names that only together are the subject": (
        "dissenters/NNS/3/nsubj were:be/VBD/3/cop Ada/NNP/0/root and/CC/5/cc Bo/NNP/3/conj",
        ["(dissenters; be; Ada and Bo)"],
    ),
    "and or": (
        "Ada/NNP/2/nsubj sold:sell/VBD/0/root tin/NN/2/obj or/CC/5/cc wool/NN/3/conj",
        ["(Ada; sell; tin or wool)"],
    ),
}
IMPLIED = {
    "apposition": (
        "Ada/NNP/0/root/person ,/./4/punct a/DT/4/det pilot/NN/1/appos/person",
        ["(Ada; be; a pilot)"],
    ),
    "the name is the subject": (
        "the/DT/2/det pilot/NN/0/root/person ,/./4/punct Ada/NNP/2/appos/person",
        ["(Ada; be; the pilot)"],
    ),
    "an age is not a kind": ("Ada/NNP/0/root/person ,/./3/punct 36/CD/1/appos", []),
    "title": ("pilot/NN/2/nmod:desc/person Ada/NNP/0/root/person", ["(Ada; be; pilot)"]),
    "a title is not shared": (
        "pilot/NN/2/nmod:desc/person Ada/NNP/0/root/person and/CC/4/cc Bo/NNP/2/conj/person",
        ["(Ada; be; pilot)"],
    ),
    "an honorific is not a title": ("Ms/NNP/2/nmod:desc Orlo/NNP/0/root/person", []),
    "examples": ("metals/NNS/0/root including/IN/3/case tin/NN/1/nmod", ["(metals; include; tin)"]),
    "a learned pattern": (
        "Peru/NNP/3/nmod:poss/place 's/POS/1/case president/NN/0/root/person "
        ",/./5/punct Ada/NNP/3/appos/person",
        ["(Ada; be president of; Peru)", "(Ada; be; Peru 's president)"],
    ),
}
RULES = CLAUSES | CONJUNCTS | IMPLIED


@pytest.mark.parametrize(("words", "expected"), RULES.values(), ids=RULES)
def test_rule(words, expected):
    assert [show(fact) for fact in facts(words)] == expected


def test_a_turned_passive_is_worded_in_the_active():
    (fact,) = facts(CLAUSES["passive with an agent"][0])
    assert (fact.predicate.wording, fact.predicate.text, fact.text) == (
        "sold",
        "was sold",
        "Tin was sold by Ada",
    )


def test_an_implied_fact_takes_its_clauses_tense():
    found = facts("pilot/NN/2/nmod:desc/person Ada/NNP/3/nsubj/person left:leave/VBD/0/root")
    assert [fact.text for fact in found] == ["Ada was pilot", "Ada left"]


def test_conjunctions_do_not_multiply_without_bound():
    subjects = " ".join(f"A{n}/NNP/1/conj" for n in range(29))
    objects = " ".join(f"B{n}/NNP/32/conj" for n in range(29))
    assert len(facts(f"A/NNP/31/nsubj {subjects} saw:see/VBD/0/root B/NNP/31/obj {objects}")) == 1
