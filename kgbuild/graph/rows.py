"""Give the nodes and edges that belong to one document. Shared entities belong to none."""

from kgbuild.facts import stable_id
from kgbuild.graph.document import Json
from kgbuild.graph.schema import EDGES, NODES, Row, Rows


def rows_of(document: Json, digest: str) -> Rows:
    rows: Rows = {table: [] for table in (*NODES, *EDGES)}
    owner = document["id"]

    def node(label: str, values: Json) -> None:
        row = {name: values.get(name) for name in NODES[label]}
        row["kind"] = label
        if "document" in row:
            row["document"] = owner
        rows[label].append(row)

    node("Document", document | {"digest": digest})
    for span in document["sentences"]:
        start, end = span["start_char"], span["end_char"]
        sentence = stable_id(owner, start, end)
        node("Sentence", span | {"id": sentence, "text": document["text"][start:end]})
        _edge(rows, "HAS_SENTENCE", owner, sentence, "Sentence")
    texts = {fact["id"]: fact["text"] for fact in document["facts"]}
    for fact in document["facts"]:
        predicate = fact["predicate"]
        node("Fact", predicate | fact | {"predicate": predicate["wording"]})
        _edge(rows, "STATES", rows["Sentence"][fact["sentence"]]["id"], fact["id"], "Fact")
        _add_arguments(rows, fact, texts)
    for entity in document["entities"]:
        if not entity["shared"]:
            node("Entity", entity)
        for link in entity["related"]:
            _edge(rows, "RELATED", entity["id"], link["entity"], "Entity", link)
    return rows


def _edge(
    rows: Rows, role: str, source: str, target: str, label: str, values: Row | None = None
) -> None:
    row = {name: values.get(name) for name in EDGES[role].properties} if values else {}
    row["from"], row["to"], row["to_label"], row["role"] = source, target, label, role
    rows[role].append(row)


def _add_arguments(rows: Rows, fact: Json, texts: dict[str, str]) -> None:
    def add(role: str, argument: Json | None, values: Json) -> None:
        if argument and "fact" in argument:
            nested = argument["fact"]
            _edge(rows, role, fact["id"], nested, "Fact", values | {"text": texts[nested]})
        elif argument:
            _edge(rows, role, fact["id"], argument["entity"], "Entity", values | argument)

    add("SUBJECT", fact["subject"], {})
    add("OBJECT", fact["object"], {})
    add("ATTRIBUTED_TO", fact["attributed_to"], {"cue": fact["cue"]})
    for facet in fact["facets"]:
        add("FACET", facet["detail"], facet)
    for link in fact["coref"]:
        _edge(rows, "COREF", fact["id"], link["antecedent"], "Fact", link)
