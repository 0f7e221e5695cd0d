"""The viewer, generated scenes and short scripts, all on the public API."""
