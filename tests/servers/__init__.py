"""Real Java servers from Maven Central, on the loopback address."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
CACHE = HERE.parents[1] / "build" / "servers"
HAS_JAVA = all(map(shutil.which, ("java", "mvn")))
_OPENS = [f"--add-opens=java.base/{p}=ALL-UNNAMED" for p in ("java.nio", "java.io", "sun.nio.ch")]


def java(name):
    """Give the command that runs a class of `name/pom.xml`."""
    pom, listing = HERE / name / "pom.xml", CACHE / f"{name}.classpath"
    if not listing.exists() or listing.stat().st_mtime < pom.stat().st_mtime:
        goal = ["dependency:build-classpath", f"-Dmdep.outputFile={listing}"]
        subprocess.run(["mvn", "-q", "-B", "-f", pom, *goal], check=True)
        listing.touch()
    return ["java", "-Xmx2g", "-XX:+UseParallelGC", *_OPENS, "-cp", listing.read_text()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Neo4j:
    def __init__(self, home, password, port=None):
        self.home, self.password, self.port = home, password, port or free_port()
        self.uri = f"bolt://127.0.0.1:{self.port}"

    def __enter__(self):
        command = [*java("neo4j"), HERE / "Neo4jServer.java", self.home, str(self.port)]
        environment = os.environ | {"NEO4J_PASSWORD": self.password}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        if "ready\n" not in self.process.stdout:
            raise RuntimeError(f"Neo4j did not start; see {self.home}/logs")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


@contextmanager
def fuseki(name, folder):
    """Give the URL of an empty dataset."""
    port = free_port()
    options = ["--localhost", f"--port={port}", "--mem", "--quiet", "/ds"]
    command = [*java(name), "org.apache.jena.fuseki.main.cmds.FusekiMainCmd", *options]
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            wait_for(port, process)
            yield f"http://127.0.0.1:{port}/ds"
        finally:
            process.kill()


def wait_for(port, process):
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"the server ended with status {process.returncode}")
