"""The Python API, which the commands call. Heavy libraries are imported on use."""
