"""Cut text into blocks that no sentence crosses: paragraphs, headings and list items."""

import re
from collections.abc import Iterator
from itertools import pairwise

LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]+")
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|[\f\u2029]")
_BULLET = re.compile(r"\s*(?:[•◦▪●‣·]|(?:[-*+–—»]|#{1,6})\s)")
_NUMBERING = re.compile(r"\s*\(?(?:\d{1,2}|[a-z])[.)]\s")
_RULER = re.compile(r"\s*(?:#|[-=_*]{3,}\s*$)")
_UNFINISHED = re.compile(
    r"(?:[,(&]|\b(?:an?|the|of|and|or|but|in|on|at|to|by|for|from|with|as|that|is|was|Mrs?\.|Dr\.))$"
)
_MARKUP = re.compile(
    r"</?(?:(?P<block>p|div|li|[ou]l|h[1-6]|blockquote)|br|a|b|i|u|em|strong|span|img)"
    r"(?: [\w-]+=[^<>]{0,500})? ?/?>|\x1b\[[\d;]*m"
)
_WIDEST_WRAP = 130  # nobody wraps lines wider, so the break after a longer line is meant


def without_markup(text: str) -> str:
    """Blank the HTML tags and colour codes that scraped text keeps. No offset moves."""
    return _MARKUP.sub(lambda tag: ("\n" if tag["block"] else " ") * len(tag[0]), text)


def blocks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for gap in _PARAGRAPH_BREAK.finditer(text):
        yield from _split_paragraph(text, start, gap.start())
        start = gap.end()
    yield from _split_paragraph(text, start, len(text))


def _split_paragraph(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    lines = [line for line in LINE.finditer(text, start, end) if line[0].strip()]
    if not lines:
        return
    width = max(len(line[0].rstrip()) for line in lines)
    for line, following in pairwise(lines):
        if _is_meant(line[0].rstrip(), following[0], width):
            yield start, line.end()
            start = following.start()
    yield start, end


def _is_meant(line: str, following: str, width: int) -> bool:
    """Tell a line break that the writer meant from one that wrapping made."""
    if _BULLET.match(following) or _RULER.match(line) or _RULER.match(following):
        return True
    word = following.split(maxsplit=1)[0]
    has_room = len(line) + 1 + len(word) <= 0.8 * width or len(line) > _WIDEST_WRAP
    if _NUMBERING.match(following) and (has_room or line[-1] in ".:;" or _NUMBERING.match(line)):
        return True
    return has_room and not word[0].islower() and not _UNFINISHED.search(line[-8:])
