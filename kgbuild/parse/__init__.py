"""Text to Universal Dependencies trees, names and word vectors."""
