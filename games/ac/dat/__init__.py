"""The client's dat files: the container, and a parser for each kind of record. Only `pixels` loads numpy."""
