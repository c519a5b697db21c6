"""Train the antecedent scorer."""
