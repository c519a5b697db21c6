"""Turn bytes into text."""

import io
from collections.abc import Iterator
from math import inf
from typing import BinaryIO

from kgbuild.errors import InputError
from kgbuild.read.limits import MAX_FILE_BYTES, MAX_LINE_CHARS, WHOLE_TABLE_BYTES

# The first that fits is taken. Ranking by looks misreads names, and UTF-8 with a little Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, where: str) -> str:
    """Give the text with "\\n" line ends, so that offsets and ids do not depend on the editor."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda found: _ENCODINGS.index(found.encoding), default=None)
    text = "\0" if match is None else str(match)
    if text.count("\0") * 10 > len(text):
        raise InputError(
            f"{where}: this is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def whole(file: BinaryIO, where: str) -> bytes:
    parts, size = [], 0
    while block := file.read(1 << 20):
        parts.append(block)
        size += len(block)
        if size > MAX_FILE_BYTES:
            raise InputError(
                f"{where}: this is over {MAX_FILE_BYTES >> 20} MB unpacked; split "
                "it, or use JSON Lines"
            )
    return b"".join(parts)


def whole_text(file: BinaryIO, where: str) -> str:
    return decode(whole(file, where), where)


def lines(file: BinaryIO, where: str) -> Iterator[str]:
    """Give a table's lines. One that is too large to hold is streamed, and must be UTF-8."""
    head = file.read(WHOLE_TABLE_BYTES)
    if len(head) < WHOLE_TABLE_BYTES:
        yield from io.StringIO(decode(head, where))
        return
    del head
    file.seek(0)
    with io.TextIOWrapper(file, encoding="utf-8-sig") as stream:
        try:
            while line := stream.readline(MAX_LINE_CHARS):
                if len(line) == MAX_LINE_CHARS:
                    raise InputError(
                        f"{where}: a line is over {MAX_LINE_CHARS:,} characters; split it"
                    )
                yield line
        except UnicodeDecodeError:
            raise InputError(
                f"{where}: a file this large must be UTF-8; save it as UTF-8"
            ) from None
