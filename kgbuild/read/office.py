"""Read PDF and DOCX. Their own dates say when a file was made, so they are not used."""

import io
import re
import zipfile
from collections import Counter
from contextlib import closing
from typing import BinaryIO

from kgbuild.errors import InputError
from kgbuild.facts import Document
from kgbuild.parse.layout import blocks
from kgbuild.read.decoding import whole
from kgbuild.read.limits import MAX_FILE_BYTES
from kgbuild.read.records import Read, Reading

_BROKEN_WORD = re.compile(r"\b(\w+)[-\u00ad]\n(\w+)")


def pdf_file(file: BinaryIO, source: str, _: Reading) -> Read:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(whole(file, source))) as pdf:
            pages = [page.get_textpage().get_text_range().splitlines() for page in pdf]
            title = pdf.get_metadata_value("Title").strip()
    except pypdfium2.PdfiumError as error:
        cause = "needs a password" if "password" in str(error).lower() else "is damaged"
        raise InputError(f"{source}: this PDF {cause}") from None
    text = _rejoined("\n".join(_without_margins(pages)))
    if len(text.split()) < 2 * len(pages):
        raise InputError(f"{source}: this PDF has no text, as with a scan; run OCR on it first")
    yield Document(source, text, title=title or None)


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Drop page numbers and running heads, which would land inside sentences."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

    edges = Counter(shape(line) for page in pages for line in {*page[:1], *page[-1:]})
    running = {
        line
        for line, count in edges.items()
        if count > max(2, len(pages) / 2) and not line.endswith(".")
    }
    return [
        line
        for page in pages
        for at, line in enumerate(page)
        if 0 < at < len(page) - 1
        or shape(line) not in {"0", "- 0 -", "Page 0", "Page 0 of 0", *running}
    ]


def _rejoined(text: str) -> str:
    hyphenated = set(re.findall(r"\b\w+-\w+", text.lower()))

    def mended(match: re.Match[str]) -> str:
        kept = f"{match[1]}-{match[2]}"
        keeps = kept.lower() in hyphenated or not match[2].islower() or not match[1].isalpha()
        return kept if keeps else match[1] + match[2]

    marked = re.sub(r"(?<=\w)[\ufffe\x02]\n?(?=\w)", "-\n", text)  # PDFium marks some hyphens
    parts = (_BROKEN_WORD.sub(mended, marked[start:end]) for start, end in blocks(marked))
    return "\n\n".join(" ".join(part.split()) for part in parts)


def docx_file(file: BinaryIO, source: str, _: Reading) -> Read:
    import docx
    from lxml.etree import LxmlError

    data = io.BytesIO(whole(file, source))
    try:
        parts = zipfile.ZipFile(data).infolist()
        if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
            raise InputError(f"{source}: this is over {MAX_FILE_BYTES >> 20} MB unpacked; split it")
        document = docx.Document(data)
    except (zipfile.BadZipFile, KeyError, ValueError, LxmlError):
        raise InputError(
            f"{source}: this is damaged, has a password, or is not a Word document"
        ) from None
    # Runs are read directly, because a paragraph's own text leaves out tracked insertions.
    paragraphs = (
        "".join(
            run.text
            for run in paragraph.xpath("./w:r | ./w:hyperlink/w:r | ./w:ins/w:r | ./w:sdt//w:r")
        )
        for paragraph in document.element.body.xpath(".//w:p[not(ancestor::w:p)]")
    )
    text = "\n\n".join(filter(None, map(str.strip, paragraphs)))
    yield Document(source, text, title=document.core_properties.title or None)
