"""Train the facet classifier (StuffIE, section 5)."""
