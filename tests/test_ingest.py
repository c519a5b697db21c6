import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import Graph, KgbuildError, pipeline
from tests.graphs import article, indexed, stored, write_corpus

STEPS = st.tuples(
    st.sampled_from(["write", "prune", "remove"]),
    st.sampled_from(["a.txt", "b.txt", "c.jsonl"]),
    st.integers(0, 4),
)


def counts(report):
    return report.added, report.updated, report.unchanged, report.removed, len(report.failures)


@settings(max_examples=12)
@given(st.lists(STEPS, min_size=3, max_size=7))
def test_any_history_gives_the_graph_of_one_fresh_ingest(steps):
    with TemporaryDirectory() as folder:
        corpus, graph, fresh = (
            Path(folder, "corpus"),
            Graph(Path(folder, "a.kg")),
            Graph(Path(folder, "b.kg")),
        )
        write_corpus(corpus, 1, 2)
        for action, name, number in [("write", "a.txt", 1), *steps]:
            file = corpus / name
            if action == "write":
                records = (json.dumps({"text": article(n + number)}) + "\n" for n in range(number))
                file.write_text("".join(records) if file.suffix == ".jsonl" else article(number))
                graph.ingest(corpus)
            elif file.exists() and file.stat().st_size:
                file.unlink()
                graph.remove(file) if action == "remove" else graph.ingest(corpus, prune=True)
        fresh.ingest(corpus)
        assert (stored(graph), indexed(graph)) == (stored(fresh), indexed(fresh))


def test_jobs_and_company_do_not_change_a_document():
    write_corpus("corpus", 30, 50)
    one, two, alone = Graph("one.kg"), Graph("two.kg"), Graph("alone.kg")
    one.ingest("corpus", jobs=1)
    two.ingest(sorted(Path("corpus").iterdir(), reverse=True), jobs=2)
    alone.ingest("corpus/007.txt")
    assert stored(one) == stored(two)
    assert stored(alone)[0].items() < stored(one)[0].items()


def test_unchanged_documents_are_not_parsed_even_after_a_move(graph, tmp_path_factory, monkeypatch):
    moved = shutil.copytree(".", tmp_path_factory.mktemp("moved") / "project")
    monkeypatch.delattr(pipeline, "run")
    assert counts(graph.ingest("./corpus/../corpus", Path("corpus").resolve())) == (0, 0, 7, 0, 0)
    assert counts(Graph(moved / "graph.kg").ingest(moved / "corpus", prune=True)) == (0, 0, 7, 0, 0)


def test_another_option_extracts_again(graph):
    assert counts(graph.ingest("corpus", explicit=True)) == (0, 7, 0, 0, 0)
    assert graph.query("MATCH (f:Fact) WHERE f.implied RETURN f") == []


def test_prune_keeps_to_its_paths_and_spares_unreadable_files():
    write_corpus("one", 2, 1)
    write_corpus("two", 2, 1)
    graph = Graph()
    assert counts(graph.ingest("one", "two")) == (4, 0, 0, 0, 0)
    Path("one/000.txt").unlink()
    Path("two/000.txt").unlink()
    Path("one/001.txt").write_bytes(bytes(99))
    assert counts(graph.ingest("one", prune=True)) == (0, 0, 0, 1, 1)
    assert graph.stats()["documents"] == 3


def test_remove_takes_a_record_and_the_entities_only_it_had(graph):
    assert graph.find("Nadia Orlune")
    with pytest.raises(KgbuildError, match="nowhere"):
        graph.remove("corpus/briefs.csv#3", "nowhere")
    assert graph.remove("corpus/briefs.csv#3") == 1
    assert graph.query("MATCH (e:Entity {name: 'Nadia Orlune'}) RETURN e") == []
    assert counts(graph.ingest("corpus")) == (1, 0, 6, 0, 0)


def test_a_bad_file_is_reported_and_the_rest_go_on(run):
    write_corpus("corpus", 2, 1)
    Path("corpus/bad.pdf").write_text("oops")
    Path("corpus/photo.png").touch()
    said = run("ingest", "corpus", status=1).stderr
    assert "corpus/bad.pdf: this PDF is damaged" in said
    assert "2 documents added, 1 failed" in said and "1 file of other kinds (.png)" in said
