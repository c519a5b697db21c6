"""Sets of mentions that stand for one thing."""

from dataclasses import dataclass

from kgbuild.resolve.mentions import Mention


@dataclass(slots=True, eq=False)
class Chain:
    mentions: list[Mention]
    gender: str | None
    named: Mention | None  # its first name
    pronouns: int = 0


class Chains:
    def __init__(self, mentions: list[Mention]) -> None:
        self._of = {m: Chain([m], m.gender, m if m.form == "name" else None) for m in mentions}
        self.antecedents: dict[Mention, Mention] = {}

    def __getitem__(self, mention: Mention) -> Chain:
        return self._of[mention]

    def all(self) -> list[Chain]:
        return list(dict.fromkeys(self._of.values()))

    def link(self, mention: Mention, antecedent: Mention) -> None:
        """Join two chains. The smaller moves, so that a whole book joins in near linear time."""
        ours, theirs = self._of[mention], self._of[antecedent]
        if ours is theirs:
            return
        self.antecedents[mention] = antecedent
        small, large = sorted((ours, theirs), key=lambda chain: len(chain.mentions))
        large.gender, large.named = theirs.gender or ours.gender, theirs.named or ours.named
        large.pronouns = ours.pronouns + theirs.pronouns + (mention.head.upos == "PRON")
        large.mentions += small.mentions
        for moved in small.mentions:
            self._of[moved] = large
