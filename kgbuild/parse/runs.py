"""Cut a text into runs: the stretches of tokens that the model reads at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.parse.boundaries import sure_starts
from kgbuild.parse.encoding import MAX_WORD_PIECES, Encoder
from kgbuild.parse.layout import LINE, blocks, without_markup
from kgbuild.parse.tokens import Token, split_at_spaces, tokenise

MAX_WORDS, MAX_PIECES = 120, 300  # the model saw little that was longer
_CUT_AFTER = {".": 4, "!": 4, "?": 4, ";": 3, ":": 2, ",": 1}


@dataclass(frozen=True, slots=True)
class Run:
    tokens: list[Token]
    opens_paragraph: bool
    continues: bool  # it is a later piece of a sentence that is too long to read at once
    splittable: bool  # the model may find more sentence boundaries inside


def raw_runs(text: str, encoder: Encoder) -> Iterator[Run]:
    text = without_markup(text)
    for start, end in blocks(text):
        tokens = tokenise(text, start, end)
        glued = [False, *(one.end_char == two.start_char for one, two in pairwise(tokens))]
        starts = sure_starts([token.form for token in tokens], glued)
        for first, last in pairwise([0, *starts, len(tokens)]):
            yield from pieces(tokens[first:last], encoder, first == 0, splittable=True)


def pretokenized_runs(text: str, encoder: Encoder) -> Iterator[Run]:
    for line in LINE.finditer(text):
        yield from pieces(split_at_spaces(text, *line.span()), encoder, True, splittable=False)


def pieces(tokens: list[Token], encoder: Encoder, opens: bool, splittable: bool) -> Iterator[Run]:
    start = 0
    while start < len(tokens):
        end = _piece_end(tokens, start, encoder)
        continues = start > 0 and not (splittable and tokens[start - 1].form in ".!?")
        yield Run(tokens[start:end], opens and start == 0, continues, splittable)
        start = end


def _piece_end(tokens: list[Token], start: int, encoder: Encoder) -> int:
    if (len(tokens) - start) * MAX_WORD_PIECES <= MAX_PIECES:
        return len(tokens)
    size = 0
    for end in range(start, len(tokens)):
        size += len(encoder.word(tokens[end].form)[0])
        if size > MAX_PIECES or end - start == MAX_WORDS:
            cuts = range((start + end) // 2, end + 1)
            return max(cuts, key=lambda cut: (_CUT_AFTER.get(tokens[cut - 1].form, 0), cut))
    return len(tokens)
