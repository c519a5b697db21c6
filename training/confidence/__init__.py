"""Train the model of a fact's confidence."""
