"""The 13 seed templates, which read the short hypotheses of entailment pairs."""

from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.extraction.matcher import Match, Pattern, preposition
from kgbuild.syntax import Sentence

# A template says how its nodes make a fact. "*" is the preposition of the last argument.
SEEDS = (
    ("arg1; rel; arg2", "rel=verb -nsubj-> arg1, rel -obj-> arg2"),
    ("arg1; rel; arg2", "rel=verb -obl:agent-> arg1, rel -nsubj:pass-> arg2"),
    ("arg1; be; arg2", "arg2=noun|role -nsubj-> arg1, arg2 -cop-> _"),
    ("arg1; be arg2 *; arg3", "arg2=noun|role -nsubj-> arg1, arg2 -cop-> _, arg2 -nmod-> arg3"),
    (
        "arg1; be arg2 of; arg3",
        "arg2=noun|role -nsubj-> arg1, arg2 -cop-> _, arg2 -nmod:poss-> arg3",
    ),
    ("arg1; be; _; * arg2", "arg2 -nsubj-> arg1, arg2 -cop-> _, arg2 -case-> __"),
    ("arg1; be; _; * arg2", "_=located -nsubj:pass-> arg1, _ -obl-> arg2"),
    ("arg1; rel; _; * arg2", "rel=verb -nsubj-> arg1, rel -obl-> arg2"),
    ("arg1; be rel; _; * arg2", "rel=verb -nsubj:pass-> arg1, rel -obl-> arg2"),
    ("arg1; rel; arg2; * arg3", "rel=verb -nsubj-> arg1, rel -obj-> arg2, rel -obl-> arg3"),
    ("arg1; work; _; * arg2", "_=work -nsubj-> arg1, _ -obl-> arg2"),
    (
        "arg1; rel; (arg2; rel2; arg3)",
        "rel -nsubj-> arg1, rel -ccomp-> rel2, rel2 -nsubj-> arg2, rel2 -obj-> arg3",
    ),
    ("arg1; rel; (arg1; rel2; arg2)", "rel -nsubj-> arg1, rel -xcomp-> rel2, rel2 -obj-> arg2"),
)
_LEXICAL = {"located": {"locate", "base", "situate", "headquarter"}, "work": {"work", "employ"}}


class Proposition(NamedTuple):
    template: str
    words: Match


def propositions(sentence: Sentence) -> Iterator[Proposition]:
    for template, text in SEEDS:
        lemmas = next((v for k, v in _LEXICAL.items() if f"_={k} " in text), None)
        pattern = Pattern.read(text.replace("=located", "").replace("=work", ""))
        for top in sentence.words:
            for match in pattern.matches(top) if not lemmas or top.lemma in lemmas else ():
                words = {node: word for node, word in match.items() if node[0] != "_"}
                case = preposition(words[template.split()[-1]]) if "*" in template else ""
                if case is not None:
                    yield Proposition(template.replace("*", case), words)
