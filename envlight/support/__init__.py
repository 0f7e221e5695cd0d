"""Errors, limits, file access and progress: what every layer needs."""
