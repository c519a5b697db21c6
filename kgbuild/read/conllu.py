"""Read CoNLL-U as text with trees."""

import re
from collections.abc import Iterator

from kgbuild.errors import InputError
from kgbuild.syntax import ROOT, Sentence, Word

_NEW_DOCUMENT = re.compile(r"^#\s*newdoc\b(?:\s+id\s*=[ \t]*(.*))?", re.MULTILINE)
_WORD_LINE = re.compile(r"^\d", re.MULTILINE)
_RANGE = re.compile(r"\d+-(\d+)")

_Line = tuple[int, list[str]]  # its number, and its columns


def split_documents(content: str) -> Iterator[tuple[str | None, int, str]]:
    """Give each document's id, the number of its first line, and its lines."""
    name, start, line = None, 0, 1
    for mark in _NEW_DOCUMENT.finditer(content):
        part = content[start : mark.start()]
        if _WORD_LINE.search(part):
            yield name, line, part
        name, start, line = (mark[1] or "").strip() or None, mark.start(), line + part.count("\n")
    yield name, line, content[start:]


def read_trees(content: str, where: str, first_line: int = 1) -> tuple[str, list[Sentence]]:
    """Give the text that the words spell, and the sentences with their offsets in it."""
    text: list[str] = []
    sentences: list[Sentence] = []
    length = 0
    for opens, lines in _blocks(content, where, first_line):
        gap = ("\n\n" if opens else " ") if sentences else ""
        spelt, words = _words(lines, length + len(gap), where)
        sentences.append(Sentence(words, opens or not sentences))
        _check_tree(words, where, lines[0][0])
        text += (gap, spelt)
        length = words[-1].end_char
    return "".join(text), sentences


def _blocks(content: str, where: str, first_line: int) -> Iterator[tuple[bool, list[_Line]]]:
    opens = False
    lines: list[_Line] = []
    for number, line in enumerate([*content.split("\n"), ""], first_line):
        if line.startswith("#"):
            opens = opens or line[1:].lstrip().startswith("newpar")
        elif line.strip():
            columns = line.strip().split("\t")
            if len(columns) != 10 or not all(columns):
                raise InputError(f"{where}:{number}: expected 10 filled columns, separated by tabs")
            lines.append((number, columns))
        elif lines:
            yield opens, lines
            opens, lines = False, []


def _words(lines: list[_Line], offset: int, where: str) -> tuple[str, list[Word]]:
    size = sum(columns[0].isdecimal() for _, columns in lines)
    text = ""
    words: list[Word] = []
    token_end, token_misc = 0, ""  # of a token that holds several words, such as "don't"
    for number, (key, form, lemma, upos, xpos, feats, head, deprel, _, misc) in lines:
        if span := _RANGE.fullmatch(key):
            token_end, token_misc = int(span[1]), misc
        if not key.isdecimal():
            continue
        if int(key) != len(words) + 1:
            raise InputError(f"{where}:{number}: expected word {len(words) + 1}; fix the ID column")
        if not head.isdecimal() or int(head) > size:
            raise InputError(
                f"{where}:{number}: head {head} is outside this {size}-word sentence; "
                "fix the HEAD column"
            )
        start = offset + len(text)
        words.append(
            Word(form, start, start + len(form), lemma, upos, xpos, feats, int(head) - 1, deprel)
        )
        glued = int(key) < token_end or "SpaceAfter=No" in (
            token_misc if int(key) == token_end else misc
        )
        text += form if glued or len(words) == size else form + " "
    if not words:
        raise InputError(f"{where}:{lines[0][0]}: this sentence has no words; fix the ID column")
    return text, words


def _check_tree(words: list[Word], where: str, line: int) -> None:
    if sum(len(word.subtree()) for word in words if word.head == ROOT) != len(words):
        raise InputError(f"{where}:{line}: this sentence's heads form a cycle; fix the HEAD column")
