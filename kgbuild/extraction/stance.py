"""How far a text commits to a fact, and what a clause's own words say of that."""

from typing import NamedTuple, cast

from kgbuild.candidates import Candidate, Slot
from kgbuild.extraction.clauses import auxiliaries, is_passive, reports
from kgbuild.extraction.lexicon import ADVERBS, CATENATIVES, NOUNS, class_of, entry
from kgbuild.facts import Modality
from kgbuild.syntax import Word

_MODALS: dict[str, Modality] = {
    "can": "possible", "could": "possible", "may": "possible", "might": "possible",
    "must": "necessary", "should": "necessary", "ought": "necessary", "need": "necessary",
    "will": "future", "shall": "future", "would": "hypothetical",
}  # fmt: skip
_OVERRIDING = ("questioned", "hypothetical")


class Stance(NamedTuple):
    negated: bool = False
    modality: Modality | None = None
    speaker: Slot | None = None
    cue: str | None = None  # the word that marks the fact as somebody's: "say", "allegedly"
    spelt_out: bool = False  # the negation shows in the clause's own words, or in its cue

    def within(self, outer: "Stance") -> "Stance":
        """Give this stance as it stands inside another. The nearest speaker counts."""
        if outer is PLAIN:
            return self
        modality = outer.modality if outer.modality in _OVERRIDING else self.modality
        source = self if self.speaker or not outer.cue else outer
        negated = self.negated != outer.negated
        if self.negated and outer.negated and not outer.cue:
            modality = modality or "possible"
        spelt_out = self.spelt_out or outer.spelt_out
        return Stance(negated, modality or outer.modality, source.speaker, source.cue, spelt_out)


PLAIN = Stance()


def modal(name: str) -> Stance:
    return Stance(modality=cast(Modality, name))


def own_stance(candidate: Candidate) -> Stance:
    """Read negation, modal verbs, hedges and the verbs of the chain: "may fail to sell"."""
    if candidate.implied:
        return PLAIN
    negations = sum(_negates(word, candidate) for word in candidate.predicate)
    negated = negations % 2 == 1 or _is_denied_by_setting(candidate)
    stance = Stance(negated or _is_denied_by_conjunction(candidate.chain[0]), spelt_out=negated)
    for word in candidate.predicate:
        if word.xpos == "MD" and word.lemma in _MODALS:
            stance = stance._replace(modality=stance.modality or _MODALS[word.lemma])
    for governor, complement in zip(candidate.chain, candidate.chain[1:], strict=False):
        stance = _catenated(stance, governor, complement)
    for adverb in (a for word in candidate.chain for a in word.dependents("advmod")):
        if adverb.lower in ADVERBS["reporting"]:
            stance = stance._replace(cue=adverb.lower)
        elif adverb.lower in ADVERBS["possible"]:
            stance = stance._replace(modality=stance.modality or "possible")
    mood = None if stance.modality else _mood(candidate)
    return stance._replace(modality=mood) if mood else stance


def _negates(word: Word, candidate: Candidate) -> bool:
    following = word.sentence[word.index + 1 : word.index + 2]
    if word.lemma == "not" and following and following[0].lower in ("only", "just", "merely"):
        return False
    if word.lower in ("almost", "nearly"):  # "nearly drowned"
        return word.parent is candidate.head and candidate.head.upos == "VERB"
    if word.lower == "yet":  # "has yet to reply"
        return bool(following) and following[0].lower == "to"
    if word.lower == "no":
        return word.parent is not None and word.parent.lower in ("longer", "more")
    return word.lemma in ADVERBS["negating"]


def _is_denied_by_conjunction(top: Word) -> bool:
    """Find "nor did he" and "neither bought nor sold"."""
    correlated = top.first_conjunct.has("cc:preconj", ("neither",)) and top.upos == "VERB"
    return correlated or top.has("cc", ("nor", "neither", "rather", "instead", "let"))


def _is_denied_by_setting(candidate: Candidate) -> bool:
    """Find "at no time" and "no longer"."""
    details = (link.detail.word for link in candidate.links if not link.detail.clause)
    return any(
        word.lower == "nowhere"
        or (word.lower == "longer" and (word.has("advmod", ("no",)) or word.has("det", ("no",))))
        or (word.has("det", ("no",)) and word.lemma in NOUNS["negating_settings"])
        for word in details
    )


def _catenated(stance: Stance, governor: Word, complement: Word) -> Stance:
    effect = class_of(governor, CATENATIVES)
    infinitive = complement.first_conjunct.has("mark", ("to",))
    if governor.lemma == "go" and governor.xpos == "VBG" and entry(governor) == "go":
        effect = "future"
    elif governor.lemma == "get" and any(w.lemma == "have" for w in auxiliaries(governor)):
        effect = "necessary"
    elif governor.lemma == "stop" and infinitive:  # "stopped to rest"
        effect = "intended"
    elif effect is None and reports(governor) and is_passive(governor):  # "is said to own"
        return stance._replace(cue=entry(governor))
    if effect == "true":
        return stance
    if effect == "false":
        unsure = stance.negated and governor.lemma not in ("fail", "forget", "stop", "cease")
        modality = stance.modality or ("possible" if unsure else None)
        return stance._replace(negated=not stance.negated, modality=modality, spelt_out=True)
    default = "intended" if infinitive else "possible"
    return stance._replace(modality=stance.modality or modal(effect or default).modality)


def _mood(candidate: Candidate) -> Modality | None:
    top = candidate.chain[0]
    verb = candidate.predicate[0]
    if "Mood=Imp" in top.feats or "Mood=Imp" in verb.feats:
        return "intended"
    if top.has("cc", ("or",)) or any(
        c.has("cc", ("or",)) for c in top.dependents("conj") if c.upos == "VERB"
    ):
        return "possible"
    if any(word.xpos == "TO" and word.parent is top for word in candidate.predicate):
        return "future"  # "is to buy", or a headline's "Acme to buy Beta"
    if verb.xpos in ("VBZ", "VBP") and verb.lemma != "have":
        times = (link.detail.word for link in candidate.links if link.detail.word.kind == "time")
        if any(time.lower == "tomorrow" or time.has("amod", ("next", "coming")) for time in times):
            return "future"
    return None
