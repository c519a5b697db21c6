"""Give each candidate its stance: its own, inside all that it inherits down the nesting."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.candidates import Candidate, Slot
from kgbuild.extraction import embedding
from kgbuild.extraction.clauses import OUTER_SUBJECTS, SUBJECTS, is_clause, outer_copula
from kgbuild.extraction.conjuncts import is_denied
from kgbuild.extraction.connectors import adverb_link, opening, phrase_link
from kgbuild.extraction.lexicon import CONNECTORS
from kgbuild.extraction.quotations import Quotation
from kgbuild.extraction.speech import is_aside, is_speech, quoted_clause
from kgbuild.extraction.stance import PLAIN, Stance, modal, own_stance
from kgbuild.extraction.subjects import subject_of
from kgbuild.syntax import Word


class Qualifier:
    """The stances of one sentence's candidates."""

    def __init__(self, candidates: Sequence[Candidate], quotations: Sequence[Quotation]) -> None:
        self._quotations = quotations
        words = candidates[0].head.sentence if candidates else []
        self._question_marks = [word for word in words if "?" in word.form and word.upos == "PUNCT"]
        self._clauses = {word: c for c in reversed(candidates) for word in c.chain}
        self._frames: dict[Word, Stance] = {}
        self._stances: dict[Candidate, Stance] = {}

    def stance(self, candidate: Candidate) -> Stance:
        if candidate not in self._stances:
            self._stances[candidate] = self._find_stance(candidate)
        return self._stances[candidate]

    def _find_stance(self, candidate: Candidate) -> Stance:
        head = candidate.head
        if candidate.rule == "verbless_clause":
            return self._frame(head)
        stated = self._clauses.get(head)
        if (
            candidate.implied
            and stated
            and stated.subject
            and candidate.subject
            and stated.subject.word is candidate.subject.word
        ):
            return self._as_governor(stated)._replace(spelt_out=False)  # "is not the mayor of"
        if candidate.lemma == "include" and candidate.implied:
            return embedding.presupposed(self._enclosing(head))
        if candidate.implied:
            return self._of_description(head)
        if head.deprel == "cop" and head.parent:
            return own_stance(candidate).within(self._surroundings(head.parent))
        own, top = own_stance(candidate), candidate.chain[0]
        if own.modality == "hypothetical" and self._is_backshifted(candidate):
            own = own._replace(modality="future")
        return own.within(self._frame(top))

    def is_quoted(self, candidate: Candidate) -> bool:
        quotation = self._quotation(candidate.head)
        subject = candidate.subject.word if candidate.subject else candidate.head
        return quotation is not None and quotation.holds(subject)

    def _is_backshifted(self, candidate: Candidate) -> bool:
        """Say whether "would" is a reported "will": "said that it would close"."""
        first = candidate.chain[0].first_conjunct
        reported = first.deprel == "ccomp" and first.parent is not None and is_speech(first.parent)
        return reported and not self.is_quoted(candidate)

    def _as_governor(self, candidate: Candidate) -> Stance:
        stance = self.stance(candidate)
        nouns = (s.word for s in (candidate.subject, candidate.object) if s and not s.clause)
        return stance._replace(negated=True) if any(map(is_denied, nouns)) else stance

    def _of_description(self, word: Word) -> Stance:
        """A title or an apposition is the writer's own, unless it is inside quotation marks."""
        quotation = self._quotation(word)
        if not quotation:
            return PLAIN
        outer = self._enclosing(word)
        return Stance(speaker=outer.speaker, cue=outer.cue) if outer.cue else _quoted(quotation)

    def _enclosing(self, word: Word) -> Stance:
        for node in (word, *word.ancestors()):
            if node in self._clauses:
                return self._as_governor(self._clauses[node])
        return self._frame(node)

    def _frame(self, top: Word) -> Stance:
        """Give all that bears on a clause but its own verb group."""
        if top not in self._frames:
            self._frames[top] = PLAIN  # ends the search, should a tree lead back here
            self._frames[top] = self._find_frame(top)
        return self._frames[top]

    def _find_frame(self, top: Word) -> Stance:
        frame = self._surroundings(top)
        outer_subject, copula = top.child(*OUTER_SUBJECTS), outer_copula(top)
        if outer_subject and copula and (outer := self._clauses.get(top.dependents("cop")[0])):
            frame = embedding.noun_complement(top, outer_subject, self.stance(outer))
        clause = self._clauses.get(top)
        for child in (c for word in (clause.chain if clause else (top,)) for c in word.children):
            frame = self._operator(child, frame)
        return frame

    def _operator(self, child: Word, frame: Stance) -> Stance:
        """Apply a dependent that speaks of its whole clause: "if...", "according to", "he said"."""
        if child.deprel in ("parataxis", "advcl") and is_aside(child) and child in self._clauses:
            aside = self._clauses[child]
            said = embedding.reported(aside, own_stance(aside))
            return said._replace(modality=said.modality or frame.modality)
        if child.deprel == "advcl" and is_clause(child):
            connector = opening(child) or ("if" if _is_inverted_condition(child) else None)
        elif child.deprel in ("obl", "advcl", "nmod", "parataxis", "advmod"):
            link = adverb_link(child) if child.deprel == "advmod" else phrase_link(child)
            connector = link.connector
            if connector == "according to":
                return frame._replace(speaker=link.detail, cue="according to")
        else:
            return frame
        conditional = connector in CONNECTORS["condition"] or connector == "as long as"
        if conditional and connector not in ("as if", "as though", "whether", "in case", "lest"):
            return modal("hypothetical").within(frame)
        return frame

    def _surroundings(self, top: Word) -> Stance:
        frame = self._inherited(top)
        quotation = self._quotation(top)
        if quotation and not frame.cue and _is_quoted_whole(top, quotation):
            frame = _quoted(quotation)._replace(negated=frame.negated, modality=frame.modality)
        if top.first_conjunct.deprel in ("root", "ccomp", "parataxis") and self._is_question(top):
            return frame._replace(modality="questioned")
        return frame

    def _inherited(self, top: Word) -> Stance:
        parent = top.parent
        if parent is None:
            return PLAIN
        governor = self._clauses.get(parent)
        if top.deprel in ("acl", "acl:relcl"):
            read = (
                embedding.noun_complement
                if top.deprel == "acl" and top.child("mark")
                else embedding.noun_modifier
            )
            return read(top, parent, self._enclosing(parent))
        if governor is None:
            return self._under_phrase(top, parent)
        if parent is not governor.head:
            governor = replace(
                governor, head=parent, chain=governor.chain[: governor.chain.index(parent) + 1]
            )
        outer = governor.chain[0]
        if is_aside(top):
            return self._surroundings(outer) if self._quotation(top) else self._inherited(outer)
        if top.deprel in ("ccomp", "xcomp", "csubj", "csubj:pass") or quoted_clause(parent) is top:
            return embedding.complement(
                top, governor, self._as_governor(governor), self._frame(outer)
            )
        if top.deprel == "advcl":
            whole = self._clauses[parent]
            return embedding.adverbial(top, governor, self._as_governor(whole), self._frame(outer))
        if top.deprel == "advcl:relcl":
            return embedding.dependent_on(self.stance(governor)._replace(negated=False))
        if top.deprel == "conj":
            return self._frame(outer)
        return embedding.presupposed(self._frame(outer))

    def _under_phrase(self, top: Word, parent: Word) -> Stance:
        """Qualify a clause that hangs on a word that has no fact: "so loud that...", a fragment."""
        outer = self._enclosing(parent)
        if top.deprel in ("conj", "parataxis", "list", "appos"):
            return embedding.presupposed(outer)
        connector = opening(top)
        if (connector == "that" and parent.has("advmod", ("so",))) or connector in (
            "than",
            "because",
        ):
            return embedding.dependent_on(outer)
        return embedding.noun_complement(top, parent, outer)

    def _quotation(self, word: Word) -> Quotation | None:
        for quotation in self._quotations:
            if quotation.holds(word):
                return quotation
        return None

    def _is_question(self, top: Word) -> bool:
        marks = (mark for mark in self._question_marks if mark.index >= top.index)
        return any(self._quotation(mark) is self._quotation(top) for mark in marks)


def _is_inverted_condition(top: Word) -> bool:
    verb, subject = embedding.tensed_verb(top), top.child(*SUBJECTS)
    return bool(
        verb and subject and verb.index < subject.index and verb.lower in ("had", "should", "were")
    )


def _is_quoted_whole(top: Word, quotation: Quotation) -> bool:
    """Tell a quoted clause from a quoted word or two in the writer's own: 'he "forgot" it'."""
    subject = top.child(*SUBJECTS)
    return subject is None or quotation.holds(subject) or quotation.verb is not None


def _quoted(quotation: Quotation) -> Stance:
    verb = quotation.verb
    if verb is None:
        return Stance(cue="quote")
    speaker: Slot | None = subject_of(verb)[0]
    return Stance(speaker=None if speaker and speaker.clause else speaker, cue=verb.lemma)
