"""Functions that explain, compare and export lighting. They return values and print nothing."""
