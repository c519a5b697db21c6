import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from kgbuild import Graph
from kgbuild.commands.main import main
from tests import servers

ROOT = Path(__file__).parents[1]
AWKWARD = (
    "O'Tarrow & Sons owns the `Blue Heron` ferry. Vesk Labs stores its ledgers in D:\\new\\{q3}. "
    'Wexley Ltd. publishes the "Tide <North>" almanac. Talwick Farms\x01 leased two\nbarns. '
    "Zoë Łukovar painted the 🚢 sign. Ada Orlo wrote <script>alert(1)</script> on the wall.\n\n"
    "=cmd() broke the spreadsheet.\n\n"
    "Ada Orlo visited Norway in 2001. Ada Orlo visited Norway in 2005. Ada Orlo "
    "never visited Peru. "
    "Bo Lind said that Ada Orlo visited Chile. Bo Lind never visited Norway. Bo "
    "Lind visited Norway."
)

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"no test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KGBUILD_GRAPH", raising=False)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample corpus and one awkward document. Tests only read it."""
    folder = tmp_path_factory.mktemp("sample")
    shutil.copytree(ROOT / "corpus", folder / "corpus")
    (folder / "corpus/awkward.txt").write_text(AWKWARD, encoding="utf-8")
    graph = Graph(folder / "graph.kg")
    assert graph.ingest(folder / "corpus").failures == []
    return graph


@pytest.fixture
def graph(sample, tmp_path):
    """A copy of the sample, in the working folder."""
    shutil.copytree(sample.folder.parent, tmp_path, dirs_exist_ok=True)
    return Graph()


@pytest.fixture
def run():
    def invoke(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def needs_java():
    if not servers.HAS_JAVA:
        pytest.skip("this needs Java and Maven")


@pytest.fixture(scope="session")
def neo4j(request, tmp_path_factory):
    """The URI of a real server. The tests replace the kgbuild graph that it holds."""
    if uri := os.environ.get("NEO4J_URI"):
        yield uri
        return
    request.getfixturevalue("needs_java")
    with (
        servers.Neo4j(tmp_path_factory.mktemp("neo4j"), "test-password") as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("NEO4J_PASSWORD", server.password)
        yield server.uri
