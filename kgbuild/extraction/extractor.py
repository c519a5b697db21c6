"""Run the rules over a document, a paragraph at a time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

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
    document: Document, index: int, sentence: Sentence, quoted: list[Quotation]
) -> list[Fact]:
    if _is_foreign(document.text[sentence.start_char : sentence.end_char]):
        return []
    candidates = [candidate for rule in RULES for candidate in rule(sentence)]
    drafter = Drafter(document.text, candidates, Qualifier(candidates, quoted))
    return Assembler(document, index).facts(candidates, drafter)


def _is_foreign(sentence: str) -> bool:
    """Say whether a sentence is largely in another script, as when an original is quoted."""
    return not sentence.isascii() and 3 * len(_OTHER_SCRIPT.findall(sentence)) > len(sentence)
