"""Link a document's mentions into chains."""

from collections.abc import Callable, Sequence

from kgbuild.candidates import Slot
from kgbuild.extraction.clauses import auxiliaries
from kgbuild.extraction.conjuncts import is_denied
from kgbuild.extraction.phrases import named
from kgbuild.extraction.quotations import Quotation
from kgbuild.extraction.rules import apposition
from kgbuild.extraction.subjects import subject_of
from kgbuild.resolve.chains import Chain, Chains
from kgbuild.resolve.descriptions import described
from kgbuild.resolve.features import candidates, is_anaphor
from kgbuild.resolve.mentions import Mention, mentions_of
from kgbuild.resolve.naming import join_names
from kgbuild.resolve.scorer import Floats, Scorer
from kgbuild.syntax import Sentence, Word

# Below these chances an anaphor stays alone: a wrong link is worse than none.
THRESHOLDS = {"male": 0.35, "female": 0.35, "neuter": 0.45, "plural": 0.5, "noun": 0.6}

Observer = Callable[[Mention, list[Mention], Chains], None]


class Coreference:
    """Is given a document's sentences in order, and keeps only their mentions."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self.mentions: list[Mention] = []
        self._sentences = 0
        self._descriptions: list[tuple[Word, Word]] = []  # a noun, and what it describes
        self._speakers: list[tuple[Word, Word]] = []  # a quoted "I", and who says it

    def add(self, sentences: Sequence[tuple[Sentence, list[Quotation]]]) -> None:
        found: list[Mention] = []
        vectors: list[Floats] = []
        for index, (sentence, quotations) in enumerate(sentences, self._sentences):
            if sentence.vectors is not None:
                mentions = list(mentions_of(sentence, index))
                vectors.append(sentence.vectors.take([m.head.index for m in mentions], 0))
                self._note_sure_links(sentence, mentions, quotations)
                found += mentions
        for mention, vector in zip(found, self._scorer.read(vectors) if found else (), strict=True):
            mention.vector = vector
        self.mentions += found
        self._sentences += len(sentences)

    def _note_sure_links(
        self, sentence: Sentence, mentions: list[Mention], quotations: Sequence[Quotation]
    ) -> None:
        for mention in mentions:
            head = mention.head
            if mention.form == "speaker" and (speaker := _speaker(head, quotations)):
                self._speakers.append((head, speaker))
            elif mention.form == "noun" and (subject := _described(head)):
                self._descriptions.append((head, subject))
        for candidate in apposition(sentence):
            if candidate.subject and candidate.object and not candidate.subject.word.child("conj"):
                self._descriptions.append((candidate.object.word, candidate.subject.word))

    def chains(self, observe: Observer | None = None) -> Chains:
        """`observe` is shown each choice before it is made, for training."""
        chains = Chains(self.mentions)
        join_names(self.mentions, chains, self._scorer.gender)
        by_head = {mention.head: mention for mention in self.mentions}
        for noun, thing in self._descriptions:
            if noun in by_head and thing in by_head and by_head[noun].form == "noun":
                chains.link(by_head[noun], by_head[thing])
        for at, mention in enumerate(self.mentions):
            if is_anaphor(mention) and (found := candidates(at, self.mentions, chains)):
                if observe:
                    observe(mention, found, chains)
                self._choose(mention, found, chains)
            if not chains[mention].named and (name := described(at, self.mentions, chains)):
                chains.link(mention, name)
        for pronoun, speaker in self._speakers:
            if speaker in by_head:
                chains.link(by_head[pronoun], by_head[speaker])
        return chains

    def _choose(self, anaphor: Mention, found: list[Mention], chains: Chains) -> None:
        totals: dict[Chain, float] = {}
        chances = self._scorer.chances(anaphor, found, chains)
        for mention, chance in zip(found, chances, strict=True):
            totals[chains[mention]] = totals.get(chains[mention], 0) + chance
        best = max(totals, key=totals.__getitem__)
        if totals[best] >= THRESHOLDS[anaphor.form] and not (best.named and chains[anaphor].named):
            chains.link(anaphor, next(mention for mention in found if chains[mention] is best))


def _speaker(pronoun: Word, quotations: Sequence[Quotation]) -> Word | None:
    verb = next((quotation.verb for quotation in quotations if quotation.holds(pronoun)), None)
    subject = subject_of(verb)[0] if verb else None
    speaker = named(subject).word if subject and not subject.clause else None
    can_speak = speaker and (speaker.kind in ("person", "organization") or speaker.name != "O")
    return speaker if can_speak else None


def _described(noun: Word) -> Word | None:
    """Give the subject of "Ada is the pilot", if the clause is plain enough to equate the two."""
    subject = noun.child("nsubj") if noun.deprel == "root" and not noun.child("case") else None
    if not subject or is_denied(noun) or noun.child("advmod", "advcl") or subject.child("conj"):
        return None
    return named(Slot(subject)).word if [w.deprel for w in auxiliaries(noun)] == ["cop"] else None
