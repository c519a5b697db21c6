import gzip
import json
from pathlib import Path

import docx
import pytest
from fpdf import FPDF
from hypothesis import example, given
from hypothesis import strategies as st

from kgbuild.errors import InputError
from kgbuild.read import decoding, files
from kgbuild.read.records import Reading

ONE, TWO = "Café Lindqvar supplies pastries to Bjørnvik.", "It closed, briefly, in May."
TEXT = f"{ONE}\n\n{TWO}"
ROW = {
    "id": "7",
    "title": "Cakes",
    "date": "2019-03-12",
    "url": "http://example.org/a",
    "text": TEXT,
}
CSV = f'id,title,date,url,text\n7,Cakes,2019-03-12,http://example.org/a,"{TEXT}"\n'
SEMICOLONS = f'ID;Headline;Published;Link;Body\n7;Cakes;12.03.2019;http://example.org/a;"{TEXT}"\n'
SAME_DOCUMENT = {
    "a.jsonl": json.dumps(ROW),
    "list.json": json.dumps([ROW], indent=2),
    "wrapped.json": json.dumps({"count": 1, "articles": [ROW | {"date": "March 12, 2019"}]}),
    "a.csv": CSV,
    "A.CSV": CSV.replace("\n", "\r\n"),
    "titled.csv": f"Our articles,,,,\n\n{CSV},,,,\n",
    "semicolons.csv": SEMICOLONS,
    "a.tsv": SEMICOLONS.replace(";", "\t"),
    "a.md": (
        "---\ntitle: Cakes\ndate: 2019-03-12\nurl: "
        f"http://example.org/a\n---\n{ONE}\n\n```\ncode\n```\n\n*It* [closed](x), briefly, in May."
    ),
    "a.html": '<html><head><title>Cakes</title><meta name="date" content="2019-03-12"><link '
    'rel="canonical" href="http://example.org/a"></head>'
    f"<body><nav>Home</nav><script>x()</script><article><p>{ONE}</p><p>{TWO}</p></article></body></html>",
}
FAULTS = {
    "bad.jsonl": (b"{oops", "bad.jsonl:1: this is not JSON"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "numbers.csv": (b"a,b\n1,2\n", "--text-field"),
    "dates.csv": (b"date,text\n01/02/2024,Ada left.\n", "--day-first"),
    "bad.pdf": (b"%PDF-1.4 oops", "is damaged"),
    "bad.docx": (b"oops", "is damaged"),
    "bad.txt.gz": (b"oops", "gzip"),
    "binary.txt": (bytes(200) + b"\x81\x8d\xff", "not UTF-8"),
    "bad.conllu": (b"1\tAda\t_\t_\t_\t_\t9\tnsubj\t_\t_\n", "bad.conllu:1: head 9"),
}


def read(name, content=None, **reading):
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(files.read(Path(name).resolve(), Path.cwd(), Reading(**reading)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(encoding, line_end):
    content = TEXT.replace("\n", line_end).encode(encoding)
    assert (
        read("a.txt", content)[0].text == read("a.txt.gz", gzip.compress(content))[0].text == TEXT
    )


@pytest.mark.parametrize(("name", "content"), SAME_DOCUMENT.items(), ids=SAME_DOCUMENT)
def test_each_format_gives_the_same_document(name, content):
    (found,) = read(name, content)
    assert (found.text, found.title, found.date, found.url) == (
        TEXT,
        "Cakes",
        "2019-03-12",
        ROW["url"],
    )


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_names_the_file_and_the_cause(name):
    (error,) = read(name, FAULTS[name][0])
    assert isinstance(error, InputError)
    assert str(error).startswith(name) and FAULTS[name][1] in str(error)


def test_options_settle_what_is_ambiguous():
    (found,) = read(
        "a.csv", "date,a,b\n01/02/2024,Ada left.,Bo left.\n", text_field="b", day_first=True
    )
    assert (found.text, found.date) == ("Bo left.", "2024-02-01")


def test_one_bad_record_does_not_stop_the_rest():
    first, error, last = read("a.jsonl", '{"text": "Ada left."}\n{oops\n{"text": "Bo left."}')
    assert (first.text, last.text) == ("Ada left.", "Bo left.") and "a.jsonl:2" in str(error)


def test_a_large_table_is_streamed(monkeypatch):
    monkeypatch.setattr(decoding, "WHOLE_TABLE_BYTES", 100)
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 100)
    content = gzip.compress((json.dumps(ROW) + "\n").encode() * 300)
    assert len({found.id for found in read("a.jsonl.gz", content)}) == 300
    assert "unpacked" in str(read("a.txt.gz", content)[0])


def test_docx():
    document = docx.Document()
    document.add_paragraph(ONE)
    document.add_paragraph(TWO)
    document.save("a.docx")
    assert read("a.docx")[0].text == TEXT


def test_pdf_lines_are_rejoined_and_a_scan_is_refused():
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.multi_cell(
        0,
        6,
        "The ferry company sold its two oldest har-\nbour boats to a new owner in "
        "the town of\nSellholm last year.",
    )
    assert read("a.pdf", bytes(pdf.output()))[0].text == (
        "The ferry company sold its two oldest harbour boats to a new owner in the "
        "town of Sellholm last year."
    )
    blank = FPDF()
    blank.add_page()
    assert "OCR" in str(read("scan.pdf", bytes(blank.output()))[0])


def test_a_dateline_dates_the_document():
    assert read("a.txt", f"Published 12 March 2019\n\n{ONE}")[0].date == "2019-03-12"
    assert read("a.txt", "Ada left on 12 March 2019.")[0].date is None


def test_walking_leaves_out_hidden_files_and_graphs():
    for name in (
        "a.txt",
        "deep/b.MD",
        ".hidden.txt",
        ".git/c.txt",
        "g.kg/graph.sqlite",
        "g.kg/d.txt",
        "e.png",
    ):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    listing = files.find([Path(), Path("deep/../a.txt")])
    assert ([path.name for path in listing.files], listing.other_kinds) == (
        ["a.txt", "b.MD"],
        {".png": 1},
    )


@given(
    st.text(st.characters(exclude_categories=("Cc", "Cs")), max_size=8),
    st.sampled_from(["utf-8", "utf-16"]),
)
@example("朵苛驹逼", "utf-8")
def test_unicode_is_never_misread(extra, encoding):
    text = "The ferry company sold two boats, charset=windows-1252. " * 20 + extra
    assert decoding.decode(text.encode(encoding), "a.txt") == text
