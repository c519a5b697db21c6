"""Find quotations, which may run over several sentences and paragraphs, and their speakers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.extraction.speech import is_speech
from kgbuild.syntax import Sentence, Word

_DOUBLE = {"“": True, "„": True, "«": True, "``": True, "”": False, "»": False, "''": False}
_SINGLE = frozenset({"'", "‘", "’", "`"})


@dataclass(frozen=True, slots=True, eq=False)
class Quotation:
    start_char: int
    end_char: int
    verb: Word | None  # of speech, outside the quotation marks

    def holds(self, word: Word) -> bool:
        return self.start_char <= word.start_char < self.end_char


def quotations(
    paragraph: Sequence[Sentence], goes_on: bool, introduction: Word | None
) -> list[Quotation]:
    """Give a paragraph's outermost quotations.

    `goes_on` says that the next paragraph opens with a quotation mark, so that this one may
    rightly leave its last quotation open. `introduction` is the verb of speech, in the
    paragraph before, that a quotation at the start of this one follows on from.
    """
    words = [word for sentence in paragraph for word in sentence.words]
    spans = list(_spans(words, goes_on))
    if not spans:
        return []
    inside = {word for start, end in spans for word in words[start : end + 1]}
    verbs = [
        w for w in words if w not in inside and is_speech(w) and w.deprel not in ("amod", "case")
    ]
    found = []
    for start, end in spans:
        first, last = words[start], words[end]
        before = [verb for verb in verbs if verb.start_char < first.start_char]
        near = [verb for verb in before if verb.sentence is first.sentence][-1:]
        near += [v for v in verbs if v.sentence is last.sentence and v.start_char > last.start_char]
        if not near and first.index == 0:
            previous = words[start - 1].sentence if start else None
            near = [verb for verb in before if verb.sentence is previous][:1]
            near = near or ([introduction] if introduction and not start else [])
        found.append(Quotation(first.start_char, last.end_char, near[0] if near else None))
    return found


def _spans(words: list[Word], goes_on: bool) -> Iterator[tuple[int, int]]:
    start, double = None, False
    for at, word in enumerate(words):
        is_double = word.form == '"' or word.form in _DOUBLE
        if not is_double and (word.form not in _SINGLE or word.xpos == "POS"):
            continue
        if start is not None and is_double != double:
            continue
        opens = _opens(words, at, start is None)
        if start is not None:
            yield start, min(_sentence_end(words, start), at - 1) if opens else at
        start, double = (at if opens else None), is_double
    if start is not None and double:  # a stray mark takes no more than its sentence
        yield start, len(words) - 1 if goes_on else _sentence_end(words, start)


def _sentence_end(words: list[Word], at: int) -> int:
    return at + len(words[at].sentence) - words[at].index - 1


def _opens(words: list[Word], at: int, expected: bool) -> bool:
    """Tell an opening mark by the space before it, by its shape, or else by its turn."""
    mark = words[at]
    glued_before = at > 0 and words[at - 1].end_char == mark.start_char
    glued_after = at + 1 < len(words) and words[at + 1].start_char == mark.end_char
    if glued_before != glued_after:
        return glued_after
    if glued_before:
        return words[at - 1].form in "([:—–" and expected
    return _DOUBLE.get(mark.form, expected and mark.form in '"`‘')


def opens_with_mark(sentence: Sentence) -> bool:
    return sentence.words[0].form in ('"', "“", "``", "«")


def introduction_after(paragraph: Sequence[Sentence], quoted: Sequence[Quotation]) -> Word | None:
    """Give the verb of speech that a quotation at the start of the next paragraph follows on."""
    last = paragraph[-1]
    if quoted and quoted[-1].end_char > last.start_char:
        return quoted[-1].verb
    return next((w for w in last.words if w.deprel in ("root", "parataxis") and is_speech(w)), None)
