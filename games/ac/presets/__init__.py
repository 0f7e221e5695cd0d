"""Days that need no game files."""

from .source import PresetSource
