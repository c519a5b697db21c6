"""Run the rules over a document, a paragraph at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from kgbuild.extract.assembler import Assembler
from kgbuild.extract.drafts import Drafter
from kgbuild.extract.qualify import Qualifier
from kgbuild.extract.quotations import Quotation, introduction_after, opens_with_mark, quotations
from kgbuild.extract.rules import RULES
from kgbuild.facts import Document, Fact
from kgbuild.syntax import Sentence, Word

MAX_PARAGRAPH_SENTENCES = 100  # bounds the search for a closing quotation mark


def extract(
    document: Document, sentences: Iterable[Sentence]
) -> Iterator[tuple[Sentence, list[Fact]]]:
    index = 0
    introduction: Word | None = None
    for paragraph, following in pairwise(chain(_paragraphs(sentences), [[]])):
        goes_on = bool(following) and opens_with_mark(following[0])
        quoted = quotations(paragraph, goes_on, introduction)
        introduction = introduction_after(paragraph, quoted)
        for sentence in paragraph:
            yield sentence, _facts(document, index, sentence, quoted)
            index += 1


def _paragraphs(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    paragraph: list[Sentence] = []
    for sentence in sentences:
        if paragraph and (sentence.opens_paragraph or len(paragraph) == MAX_PARAGRAPH_SENTENCES):
            yield paragraph
            paragraph = []
        paragraph.append(sentence)
    if paragraph:
        yield paragraph


def _facts(
    document: Document, index: int, sentence: Sentence, quoted: list[Quotation]
) -> list[Fact]:
    candidates = [candidate for rule in RULES for candidate in rule(sentence)]
    here = [
        q for q in quoted if q.start_char < sentence.end_char and sentence.start_char < q.end_char
    ]
    drafter = Drafter(document.text, candidates, Qualifier(candidates, here))
    return Assembler(document, index).facts(candidates, drafter)
