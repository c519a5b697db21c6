"""The ways to print a document's facts or trees."""
