import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.graphs import write_corpus

TEXT = "Maria Lopez left after she sold tin and wool in Norway."
FORMATS = {
    "text": [
        TEXT,
        "  #1: <Maria Lopez; left; _>",
        "      <after; #2>  Temporal",
        "      <after; #3>  Temporal",
        "  #2: <she<ref#1s>; sold; tin>",
        "      <in; Norway>  Location",
        "  #3: <she<ref#1s>; sold; wool>",
        "      <in; Norway>  Location",
        "",
    ],
    "nested": [
        TEXT,
        "  P1: (Maria Lopez, left, ∅)",
        "  P2: (P1, after, P4)  Temporal",
        "  P3: (P1, after, P6)  Temporal",
        "  P4: (she, sold, tin)",
        "  P5: (P4, in, Norway)  Location",
        "  P6: (she, sold, wool)",
        "  P7: (P6, in, Norway)  Location",
        "",
    ],
}
FLAT = {
    "tuples": [
        "left after|Maria Lopez|she sold tin and wool in Norway",
        "sold|she|tin and wool|in Norway",
    ],
    "triples": [
        "sold|she|tin",
        "sold|she|wool",
        "sold tin in|she|Norway",
        "sold wool in|she|Norway",
    ],
}


@pytest.mark.parametrize("name", FORMATS)
def test_notation(run, name):
    assert run("extract", "-", "--format", name, stdin=TEXT).stdout.splitlines() == FORMATS[name]


@pytest.mark.parametrize("name", FLAT)
def test_flat_view(run, name):
    rows = [
        line.split("\t")
        for line in run("extract", "-", "--format", name, stdin=TEXT).stdout.splitlines()
    ]
    assert ["|".join(row[2:]) for row in rows] == FLAT[name]
    assert all(row[0] == TEXT and 0 < float(row[1]) <= 1 for row in rows)


def test_parse_gives_conllu_that_extract_reads(run):
    Path("a.conllu").write_text(run("parse", "-", stdin=TEXT).stdout, encoding="utf-8")
    assert run("extract", "a.conllu").stdout.splitlines() == FORMATS["text"]


def test_an_export_has_the_json_of_extract(graph, run):
    run("export", "graph.jsonl")
    extracted = run("extract", "corpus", "--format", "jsonl").stdout
    assert sorted(extracted.splitlines()) == sorted(
        Path("graph.jsonl").read_text(encoding="utf-8").splitlines()
    )
    assert json.loads(extracted.splitlines()[0]).keys() >= {
        "id",
        "source",
        "text",
        "sentences",
        "entities",
        "mentions",
        "facts",
    }


def test_csv_is_safe_in_a_spreadsheet(graph, run):
    query = "MATCH (s:Sentence) WHERE s.text CONTAINS 'cmd' RETURN s.text, -1"
    assert list(csv.reader(run("query", query, "--format", "csv").stdout.splitlines()))[1] == [
        "'=cmd() broke the spreadsheet.",
        "-1",
    ]


def test_nodes_print_readably(graph, run):
    shown = run(
        "query", "MATCH (f:Fact)-[r:OBJECT]->(e {name: $n}) RETURN f, r, e", "--param", "n=Peru"
    ).stdout
    assert shown.splitlines()[2].split("  ") == [
        "(Fact: Ada Orlo never visited Peru [not asserted])",
        "[OBJECT]",
        "(Entity: Peru)",
    ]


def test_help_loads_no_heavy_library():
    code = (
        "import sys, kgbuild.commands.main; print({'numpy', 'rich', 'ladybug', "
        "'sqlite3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_script_needs_no_main_guard():
    write_corpus("corpus", 30, 50)
    Path("script.py").write_text(
        "import kgbuild\nprint(kgbuild.Graph().ingest('corpus', jobs=2).added)"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "30\n"
