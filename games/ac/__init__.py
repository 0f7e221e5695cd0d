"""Asheron's Call: the Dereth day, and dungeons and landblocks from the client's dat files."""

from .entry import AcHook

hook = AcHook()
