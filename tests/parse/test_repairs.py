import pytest

from kgbuild.parse.repairs import repair
from tests.trees import tree

SOURCE = (
    "Bo/NNP/4/nsubj left/VBD/2/ccomp ,/./8/punct according/VBG/8/case to/IN/6/fixed Cy/NNP/4/obl"
)
REPAIRS = {  # a tree, and the words whose arcs change
    "two subjects": (
        "Ada/NNP/4/nsubj and/CC/4/cc Bo/NNP/4/nsubj left/VBD/0/root",
        ["and/3/cc", "Bo/1/conj"],
    ),
    "a verb between names": (
        "Ada/NNP/2/compound chairs/NNS/0/root Acme/NNP/2/appos ././2/punct",
        ["Ada/2/nsubj", "Acme/2/obj"],
    ),
    "a verb in a list of names": (
        "Ada/NNP/0/root chairs/NNS/1/list Acme/NNP/1/list ././1/punct",
        ["Ada/2/nsubj", "chairs/0/root", "Acme/2/obj", "./2/punct"],
    ),
    "a description of half a name": (
        "Ada/NNP/0/root Orlo/NNP/1/flat ,/./4/punct pilot/NN/2/appos",
        ["pilot/1/appos"],
    ),
    "a heading is left alone": ("Ada/NNP/2/compound chairs/NNS/0/root Acme/NNP/2/appos", []),
    "a closing source": (f"Ada/NNP/2/nsubj learned/VBD/0/root {SOURCE}", ["Cy/2/obl"]),
    "but not out of speech": (f"Ada/NNP/2/nsubj said:say/VBD/0/root {SOURCE}", []),
}


@pytest.mark.parametrize(("spec", "expected"), REPAIRS.values(), ids=REPAIRS)
def test_repair(spec, expected):
    words = tree(spec).words
    before = [f"{w.form}/{w.head + 1}/{w.deprel}" for w in words]
    repair(words)
    assert [
        arc for w in words if (arc := f"{w.form}/{w.head + 1}/{w.deprel}") not in before
    ] == expected
