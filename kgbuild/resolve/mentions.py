"""Find the mentions of a sentence, and what their own words say of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from kgbuild.extraction.phrases import describes, in_one_name, is_address, is_name, titles
from kgbuild.resolve.lexicon import GENDERS, TITLES
from kgbuild.syntax import Sentence, Word, spell

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Form = Literal["name", "noun", "male", "female", "neuter", "plural", "speaker", "other"]

_PRONOUNS: dict[str, Form] = {
    **dict.fromkeys(("he", "him", "his", "himself"), "male"),
    **dict.fromkeys(("she", "her", "hers", "herself"), "female"),
    **dict.fromkeys(("it", "its", "itself"), "neuter"),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves"), "plural"),
    **dict.fromkeys(
        ("i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"), "speaker"
    ),
}
THIRD_PERSON = frozenset({"male", "female", "neuter", "plural"})
_TYPES = {"person": "person", "organization": "organisation", "place": "place", "time": "date"}
_NOT_HEADS = frozenset({"flat", "fixed", "goeswith", "nummod", "det", "case", "amod", "nmod:desc"})


@dataclass(slots=True, eq=False)
class Mention:
    head: Word
    sentence: int
    form: Form
    type: str
    plural: bool
    gender: str | None = None  # where a title or the noun itself gives it
    name: list[Word] = field(default_factory=list)
    vector: NDArray[np.float32] | None = None  # the scorer's reading of the head

    @property
    def text(self) -> str:
        return spell(self.name)


def mentions_of(sentence: Sentence, index: int) -> Iterator[Mention]:
    named_until = -1
    for word in sentence.words:
        if word.upos == "PRON":
            if (form := _PRONOUNS.get(word.lower)) and word.form != "US":
                gender = form if form in ("male", "female") else None
                kind = "person" if gender or form == "speaker" else "other"
                yield Mention(word, index, form, kind, form == "plural", gender)
        elif _heads_name(word):
            if word.index > named_until:
                mention = _named(word, index)
                named_until = mention.name[-1].index
                yield mention
        elif (
            word.upos in ("NOUN", "PROPN")
            and word.deprel not in _NOT_HEADS
            and word.deprel != "compound"
            and (word.name == "O" or not _continues(word))
        ):
            kind, plural = _TYPES.get(word.kind, "other"), word.xpos in ("NNS", "NNPS")
            yield Mention(word, index, "noun", kind, plural, GENDERS.get(word.lemma.lower()))


def _continues(word: Word) -> bool:
    """Say whether a word hangs on another word of its own name."""
    parent = word.parent
    return parent is not None and in_one_name(*sorted((word, parent), key=lambda w: w.index))


def _heads_name(word: Word) -> bool:
    if not is_name(word) or word.kind == "time" or word.deprel in ("fixed", "goeswith", "amod"):
        return False
    if word.name != "O":
        return not _continues(word)
    # The name finder missed it, or it is a title such as "Prime Minister".
    is_title = word.kind == "person" and (
        word.child("det", "appos", "nmod") or word.lower in TITLES
    )
    return word.deprel not in _NOT_HEADS and word.deprel != "compound" and not is_title


def _named(head: Word, index: int) -> Mention:
    words = name_words(head)
    kind = head.name_type or _TYPES.get(head.kind, "other")
    gender = None
    if kind == "person":
        descriptions = [
            *head.dependents("nmod:desc", "compound"),
            *words[:1],
            *head.dependents("appos"),
        ]
        if head.deprel == "appos" and head.parent and describes(head.parent, head):
            descriptions.append(head.parent)
        gender = next(filter(None, (GENDERS.get(w.lower.rstrip(".")) for w in descriptions)), None)
        while len(words) > 1 and words[0].lower.rstrip(".") in TITLES:
            words = words[1:]
    plural = head.xpos == "NNPS" and kind != "person"
    return Mention(head, index, "name", kind, plural, gender, words)


def name_words(head: Word) -> list[Word]:
    sentence, start, end = head.sentence, head.index, head.index + 1
    if head.name != "O":
        while start and sentence[start].name[0] == "I" and sentence[start - 1].name != "O":
            start -= 1
        while end < len(sentence) and sentence[end].name[0] == "I":
            end += 1
    skipped = titles(head)
    while start and (before := sentence[start - 1]).parent is head and before.name == "O":
        if (
            before.upos != "PROPN"
            or before.deprel != "compound"
            or before in skipped
            or head.name_type == "person"
        ):
            break
        start -= 1
    while end < len(sentence) and sentence[end].parent is head and sentence[end].deprel == "flat":
        if sentence[end].name == "B-person" and head.name_type != "person":
            break
        end += 1
    if sentence[end - 1].lower in ("al", "el") and [w.form for w in sentence[end : end + 1]] == [
        "-"
    ]:
        end += 2  # "Al-Manar"
    words = sentence[start:end]
    while len(words) > 1 and (
        words[-1].xpos == "POS" or (words[-1].upos == "PUNCT" and words[-1].form != ")")
    ):
        words = words[:-1]
    while len(words) > 1 and (words[0].lower == "the" or words[0].upos == "PUNCT"):
        words = words[1:]
    return words


def qualifier(place: Mention) -> Word | None:
    """Give "Texas" in "Paris, Texas"."""
    found = (
        child for child in place.head.children if child.name_type == "place" and is_address(child)
    )
    return next(found, None) if place.type == "place" else None
