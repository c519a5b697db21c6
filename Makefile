PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint neo4j

demo: .venv/.has-kgbuild
	$(BIN)/kgbuild ingest corpus/
	$(BIN)/kgbuild query facets

test: .venv/.has-test
	$(BIN)/pytest

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A Neo4j server on bolt://127.0.0.1:7687. It needs Java 17 or 21, Maven and NEO4J_PASSWORD.
neo4j: .venv/.has-kgbuild
	$(BIN)/python -m tests.servers

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.has-kgbuild: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
