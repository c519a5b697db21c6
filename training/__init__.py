"""Model training. Nothing here is installed with the package."""
