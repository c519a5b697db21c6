import pytest

from tests.trees import facts, show

SOLD = "Bo/NNP/4/nsubj sold:sell/VBD/2/ccomp tin/NN/4/obj"
STANCES = {
    "never": (
        "Ada/NNP/3/nsubj never/RB/3/advmod sold:sell/VBD/0/root tin/NN/3/obj",
        ["(Ada; sell; tin) [negated]"],
    ),
    "no": (
        "Ada/NNP/2/nsubj sold:sell/VBD/0/root no/DT/4/det tin/NN/2/obj",
        ["(Ada; sell; no tin) [negated]"],
    ),
    "not only is no negation": (
        "Ada/NNP/4/nsubj not/RB/4/advmod only/RB/4/advmod sold:sell/VBD/0/root tin/NN/4/obj",
        ["(Ada; sell; tin)"],
    ),
    "fail to": (
        "Ada/NNP/2/nsubj failed:fail/VBD/0/root to/TO/4/mark sell/VB/2/xcomp tin/NN/4/obj",
        ["(Ada; sell; tin) [negated]"],
    ),
    "manage to": (
        "Ada/NNP/2/nsubj managed:manage/VBD/0/root to/TO/4/mark sell/VB/2/xcomp tin/NN/4/obj",
        ["(Ada; sell; tin)"],
    ),
    "plan to": (
        "Ada/NNP/2/nsubj plans:plan/VBZ/0/root to/TO/4/mark sell/VB/2/xcomp tin/NN/4/obj",
        ["(Ada; sell; tin) [intended]"],
    ),
    "may": ("Ada/NNP/3/nsubj may/MD/3/aux leave/VB/0/root", ["(Ada; leave; _) [possible]"]),
    "must": ("Ada/NNP/3/nsubj must/MD/3/aux leave/VB/0/root", ["(Ada; leave; _) [necessary]"]),
    "will": ("Ada/NNP/3/nsubj will/MD/3/aux leave/VB/0/root", ["(Ada; leave; _) [future]"]),
    "question": (
        "Did:do/VBD/3/aux Ada/NNP/3/nsubj leave/VB/0/root ?/./3/punct",
        ["(Ada; leave; _) [questioned]"],
    ),
    "condition": (
        "Ada/NNP/2/nsubj leaves:leave/VBZ/0/root if/IN/5/mark Bo/NNP/5/nsubj "
        "stays:stay/VBZ/2/advcl",
        ["(Ada; leave; _) <if; #stay> [hypothetical]", "(Bo; stay; _) [hypothetical]"],
    ),
    "purpose": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root to/TO/4/mark sell/VB/2/advcl tin/NN/4/obj",
        ["(Ada; leave; _) <to; #sell>", "(Ada; sell; tin) [intended]"],
    ),
    "without": (
        "Ada/NNP/2/nsubj left:leave/VBD/0/root without/IN/4/mark paying:pay/VBG/2/advcl",
        ["(Ada; leave; _) <without; #pay>", "(Ada; pay; _) [negated]"],
    ),
    "speech": (
        f"Ada/NNP/2/nsubj said:say/VBD/0/root {SOLD}",
        ["(Ada; say; #sell)", "(Bo; sell; tin) [say: Ada]"],
    ),
    "denial": (
        f"Ada/NNP/2/nsubj denied:deny/VBD/0/root {SOLD}",
        ["(Ada; deny; #sell)", "(Bo; sell; tin) [negated, deny: Ada]"],
    ),
    "a factive verb commits": (
        f"Ada/NNP/2/nsubj knew:know/VBD/0/root {SOLD}",
        ["(Ada; know; #sell)", "(Bo; sell; tin)"],
    ),
    "speech is inherited": (
        f"Ada/NNP/2/nsubj said:say/VBD/0/root {SOLD} because/IN/8/mark "
        "prices/NNS/8/nsubj rose:rise/VBD/4/advcl",
        [
            "(Ada; say; #sell)",
            "(Bo; sell; tin) <because; #rise> [say: Ada]",
            "(prices; rise; _) [say: Ada]",
        ],
    ),
    "according to": (
        "Bo/NNP/2/nsubj left:leave/VBD/0/root according/VBG/5/case to/IN/3/fixed Ada/NNP/2/obl",
        ["(Bo; leave; _) <according to; Ada> [according to: Ada]"],
    ),
    "allegedly": (
        "Bo/NNP/3/nsubj allegedly/RB/3/advmod left:leave/VBD/0/root",
        ["(Bo; leave; _) [allegedly: _]"],
    ),
}


@pytest.mark.parametrize(("words", "expected"), STANCES.values(), ids=STANCES)
def test_stance(words, expected):
    found = facts(words)
    assert [show(fact) for fact in found] == expected
    assert [fact.asserted for fact in found] == ["[" not in line for line in expected]


def test_a_quotation_over_two_sentences_has_one_speaker():
    found = facts(
        "“/./3/punct Bo/NNP/3/nsubj left:leave/VBD/0/root ././3/punct",
        "Cy/NNP/2/nsubj stayed:stay/VBD/5/ccomp ”/./2/punct Ada/NNP/5/nsubj said:say/VBD/0/root",
    )
    assert [show(fact) for fact in found] == [
        "(Bo; leave; _) [say: Ada]",
        "(Cy; stay; _) [say: Ada]",
        "(Ada; say; #stay)",
    ]


@pytest.mark.parametrize(
    ("case", "text"),
    [
        ("speech", "Bo sold tin, according to Ada"),
        ("denial", "Ada denied that Bo sold tin"),
        ("without", "Ada did not pay"),
        ("question", "Ada did leave (questioned)"),
    ],
)
def test_text_keeps_the_qualifiers(case, text):
    assert facts(STANCES[case][0])[-1].text == text
