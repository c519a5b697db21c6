"""The page of `kgbuild view`, and its server."""
