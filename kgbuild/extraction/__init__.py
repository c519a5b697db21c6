"""Trees to nested, qualified facts."""
