"""python -m benchmarks.answering DATA: seconds for each command, API call and page request.

The small graph is the sample corpus, and the large one the news and Wikipedia sets.
"""

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import click

from benchmarks.running import KGBUILD, data_folder, measured, print_table
from kgbuild import Graph
from kgbuild.explorer.server import Server
from kgbuild.query.named import named_queries

REPEATS = 3  # the median is given
SPARQL = (
    "SELECT ?f { ?f kg:lemma 'acquire' ; kg:facet/kg:dateFrom ?d FILTER (?d > "
    "'2015-12-31'^^xsd:date) }"
)


def _seconds(action: Callable[[], object]) -> str:
    times = []
    for _ in range(REPEATS):
        started = time.monotonic()
        action()
        times.append(time.monotonic() - started)
    return f"{sorted(times)[REPEATS // 2]:.2f}"


def _timings(graph: Graph) -> Iterator[tuple[str, str, str]]:
    """Ask about the entity with most facts, which is the slowest."""
    top, *_, other = graph.entities(limit=40)
    fact = graph.about(top.name)[0]

    def both(label: str, call: Callable[[], object], *arguments: str) -> tuple[str, str, str]:
        return (
            label,
            _seconds(partial(measured, *KGBUILD, *arguments, "-g", graph.folder)),
            _seconds(call),
        )

    yield "`--help`", _seconds(partial(measured, *KGBUILD, "--help")), ""
    yield both("`stats`", graph.stats, "stats")
    yield both("`about`", partial(graph.about, top.name), "about", top.name)
    yield both("`search`", partial(graph.search, "said"), "search", "said")
    yield both("`path`", partial(graph.path, top.name, other.name), "path", top.name, other.name)
    yield both("`entities`", graph.entities, "entities")
    yield both("`entities --duplicates`", graph.duplicates, "entities", "--duplicates")
    yield both("`sparql`, once its index is built", partial(graph.sparql, SPARQL), "sparql", SPARQL)
    yield "`context`", "", _seconds(partial(graph.context, [top.name, other.name]))
    for name, query in named_queries().items():
        values = {
            key: {"name": top.name, "id": fact.id}[key]
            for key, v in query.defaults.items()
            if v is None
        }
        yield both(
            f"`query {name}`",
            partial(graph.query, name, values),
            "query",
            name,
            *(f"-p{k}={v}" for k, v in values.items()),
        )
    requests = {
        "opening": ("overview", {}),
        "typing a name": ("entities", {"words": top.name[:2]}),
        "a neighbourhood": ("facts", {"entity": top.id}),
        "a filter": ("facts", {"entity": top.id, "label": "Cause", "asserted": "on"}),
        "a document": ("document", {"id": fact.document.id}),
    }
    with Server(graph.folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for label, (path, values) in requests.items():
            yield (
                f"Page: {label}",
                "",
                _seconds(partial(_fetch, f"{server.url}api/{path}?{urlencode(values)}")),
            )
        server.shutdown()


def _fetch(url: str) -> None:
    with urlopen(url) as response:
        response.read()


@click.command()
@data_folder
@click.option(
    "--graphs", type=Path, default="build/graphs", show_default=True, help="Kept for reuse."
)
def main(data: Path, graphs: Path) -> None:
    small, large = Graph(graphs / "small.kg"), Graph(graphs / "large.kg")
    small.ingest(Path(__file__).parents[1] / "corpus")
    large.ingest(data / name / "docs.jsonl" for name in ("text_wikinews", "text_wikipedia"))
    print(f"The large graph: {large.stats()}\n")
    rows = [
        (*one, *two[1:]) for one, two in zip(list(_timings(small)), _timings(large), strict=True)
    ]
    print_table(("Seconds", "Small: command", "Small: call", "Large: command", "Large: call"), rows)
    print("Goals: under 1 s each, and 0.2 s for `--help`.")


if __name__ == "__main__":
    main()
