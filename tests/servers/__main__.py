"""`make neo4j`: the tests' Neo4j server, for a person."""

import os
import sys
from contextlib import suppress

from tests.servers import CACHE, HAS_JAVA, Neo4j

password = os.environ.get("NEO4J_PASSWORD", "")
if not HAS_JAVA or len(password) < 8:
    sys.exit("This needs Java, Maven, and NEO4J_PASSWORD set to 8 characters or more.")
with Neo4j(CACHE / "neo4j-home", password, 7687) as server, suppress(KeyboardInterrupt):
    print(f"Neo4j is at {server.uri}, with its data in {server.home}. Ctrl-C stops it.", flush=True)
    server.process.wait()
