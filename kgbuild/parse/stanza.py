"""Trees from Stanza's own pipeline, in place of the built-in parser's."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.parse.layout import LINE, blocks
from kgbuild.parse.tokens import split_at_spaces
from kgbuild.syntax import Sentence, Word

WINDOW_BLOCKS = 100  # parsed together


class StanzaParser:
    def __init__(self, folder: Path | None, pretokenized: bool) -> None:
        try:
            import stanza
            import torch
        except ImportError:
            raise KgbuildError(
                '--parser stanza needs its extra: run `pip install ".[stanza]"` in the checkout'
            ) from None
        torch.set_num_threads(1)  # processes use the cores
        self._pretokenized = pretokenized
        place = {"dir": str(folder)} if folder else {}
        try:
            self._pipeline = stanza.Pipeline(
                "en",
                processors="tokenize,pos,lemma,depparse",
                tokenize_pretokenized=pretokenized,
                download_method=None,
                logging_level="ERROR",
                **place,
            )
        except (OSError, ValueError) as error:
            into = f", model_dir='{folder}'" if folder else ""
            raise KgbuildError(
                f"Stanza's English models are missing from {folder or 'its own folder'}: run "
                f"`python -c \"import stanza; stanza.download('en'{into})\"`"
            ) from error

    def parse(self, text: str) -> Iterator[Sentence]:
        spans = (
            (line.span() for line in LINE.finditer(text)) if self._pretokenized else blocks(text)
        )
        while window := list(islice(spans, WINDOW_BLOCKS)):
            parts = {span: part for span in window if (part := _blanked(text, *span)).strip()}
            parsed = self._pipeline.bulk_process(list(parts.values())) if parts else []
            for ((start, _), part), document in zip(parts.items(), parsed, strict=True):
                position = 0
                for number, sentence in enumerate(document.sentences):
                    words = list(_words(sentence, part, position, start))
                    position = words[-1].end_char - start
                    yield Sentence(words, opens_paragraph=number == 0)


def _blanked(text: str, start: int, end: int) -> str:
    """Give a block with spaces for its line ends and control characters, at the same offsets."""
    parts: list[str] = []
    position = start
    for token in split_at_spaces(text, start, end):
        parts += (" " * (token.start_char - position), token.form)
        position = token.end_char
    return "".join(parts)


def _words(sentence: Any, text: str, position: int, offset: int) -> Iterator[Word]:
    """Find the words in the text. Stanza's own offsets do not hold for pretokenized input."""
    for token in sentence.tokens:
        found = text.find(token.text, position)
        start, position = (
            (found, found + len(token.text)) if found >= 0 else (token.start_char, token.end_char)
        )
        divisible = "".join(word.text for word in token.words) == text[start:position]
        for word in token.words:
            end = start + len(word.text) if divisible else position
            tags = (tag or "_" for tag in (word.lemma, word.upos, word.xpos, word.feats))
            lemma, upos, xpos, feats = tags
            yield Word(
                word.text,
                offset + start,
                offset + end,
                lemma,
                upos,
                xpos,
                feats,
                word.head - 1,
                word.deprel,
            )
            start = end if divisible else start
