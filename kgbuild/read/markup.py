"""Read plain text, CoNLL-U, Markdown and HTML."""

import itertools
import warnings
from typing import BinaryIO

from kgbuild.errors import InputError
from kgbuild.facts import Document
from kgbuild.read import conllu
from kgbuild.read.decoding import whole_text
from kgbuild.read.records import Read, Reading, metadata


def text_file(file: BinaryIO, source: str, _: Reading) -> Read:
    yield Document(source, whole_text(file, source))


def conllu_file(file: BinaryIO, source: str, _: Reading) -> Read:
    parts = list(conllu.split_documents(whole_text(file, source)))
    names = [name for name, *_ in parts]
    unique = all(names) and len(set(names)) == len(names)
    for number, (name, line, part) in enumerate(parts, 1):
        record = None if len(parts) == 1 else name if unique else str(number)
        yield Document(source, conllu.read_trees(part, source, line)[0], record, conllu=part)


def markdown_file(file: BinaryIO, source: str, reading: Reading) -> Read:
    import frontmatter
    import yaml
    from markdown_it import MarkdownIt

    try:
        fields, body = frontmatter.parse(whole_text(file, source))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(
            f"{source}: its front matter is broken: {' '.join(str(error).split())}"
        ) from None
    about = metadata(fields, source, reading.day_first)
    blocks = []
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(body)
    for opening, token in itertools.pairwise(tokens):
        parts, struck = [], 0
        for child in token.children or ():
            struck += {"s_open": 1, "s_close": -1}.get(child.type, 0)
            if not struck and child.type in ("text", "code_inline", "softbreak", "hardbreak"):
                parts.append(child.content or "\n" * child.type.endswith("break"))
        if block := "".join(parts).strip():
            blocks.append(block)
            about["title"] = about["title"] or (block if opening.tag == "h1" else None)
    yield Document(source, "\n\n".join(blocks), **about)


def html_file(file: BinaryIO, source: str, reading: Reading) -> Read:
    with warnings.catch_warnings(action="ignore"):  # of network features, which kgbuild never uses
        import trafilatura

    page = whole_text(file, source)
    if "<body" not in page.lower() and "<html" not in page.lower():
        page = f"<html><body>{page}</body></html>"
    tree = trafilatura.load_html(page)
    if tree is not None:  # a date that the page only mentions is not its own
        about = trafilatura.extract_metadata(
            tree, date_config={"extensive_search": False, "original_date": True}
        )
        for menu in tree.xpath("//nav | //footer | //aside | //script | //style | //noscript"):
            menu.drop_tree()
    text = None if tree is None else trafilatura.extract(tree, include_comments=False)
    if not text:
        raise InputError(f"{source}: this page has no article text")
    fields = {"title": about.title, "date": about.date, "url": about.url}
    paragraphs = "\n\n".join(filter(None, map(str.strip, text.split("\n"))))
    yield Document(source, paragraphs, **metadata(fields, source, reading.day_first))
