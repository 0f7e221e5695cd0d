"""Culling, packing and drawing. Each module is imported by name, so that `settings` loads no GPU library."""
