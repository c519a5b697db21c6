"""Roles and values for facets."""
