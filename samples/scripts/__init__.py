"""Short examples of the Python API. Run one with `python -m envlight.samples.scripts.NAME`."""
