"""The SQLite store, which is the truth, and the copies of it that answer Cypher."""
