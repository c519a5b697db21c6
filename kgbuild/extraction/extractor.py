"""Run the rules over a document, a paragraph at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from kgbuild.candidates import Candidate
from kgbuild.extraction.assembler import Assembler
from kgbuild.extraction.drafts import Drafter
from kgbuild.extraction.qualify import Qualifier
from kgbuild.extraction.quotations import Quotation, introduction_after, opens_with_mark, quotations
from kgbuild.extraction.rules import RULES
from kgbuild.facts import Document, Fact
from kgbuild.syntax import Sentence, Word

_OTHER_SCRIPT = re.compile(r"[\u0400-\u1cff\u3040-\ud7ff]")
MAX_PARAGRAPH_SENTENCES = 100  # bounds the search for a closing quotation mark


def in_context(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, list[Quotation]]]:
    """Give each sentence with the quotations that reach into it."""
    introduction: Word | None = None
    for paragraph, following in pairwise(chain(_paragraphs(sentences), [[]])):
        goes_on = bool(following) and opens_with_mark(following[0])
        quoted = quotations(paragraph, goes_on, introduction)
        introduction = introduction_after(paragraph, quoted)
        for sentence in paragraph:
            start, end = sentence.start_char, sentence.end_char
            yield sentence, [q for q in quoted if q.start_char < end and start < q.end_char]


def _paragraphs(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    paragraph: list[Sentence] = []
    for sentence in sentences:
        if paragraph and (sentence.opens_paragraph or len(paragraph) == MAX_PARAGRAPH_SENTENCES):
            yield paragraph
            paragraph = []
        paragraph.append(sentence)
    if paragraph:
        yield paragraph


def facts_of(
    document: Document, sentences: Sequence[tuple[Sentence, list[Quotation]]], first: int = 0
) -> list[list[Fact]]:
    """Give the facts of each of some sentences, which are numbered from `first`."""
    proposed = [_candidates(document.text, sentence) for sentence, _ in sentences]
    drafted = [
        Drafter(document.text, candidates, Qualifier(candidates, quoted)).all_drafts()
        for candidates, (_, quoted) in zip(proposed, sentences, strict=True)
    ]
    return [Assembler(document, at).facts(drafts) for at, drafts in enumerate(drafted, first)]


def _candidates(text: str, sentence: Sentence) -> list[Candidate]:
    if _is_foreign(text[sentence.start_char : sentence.end_char]):
        return []
    return [candidate for rule in RULES for candidate in rule(sentence)]


def _is_foreign(sentence: str) -> bool:
    """Say whether a sentence is largely in another script, as when an original is quoted."""
    return not sentence.isascii() and 3 * len(_OTHER_SCRIPT.findall(sentence)) > len(sentence)
