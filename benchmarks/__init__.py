"""Measurements of quality and speed. Only this folder knows any benchmark."""
