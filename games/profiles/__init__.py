"""Hand-written days in TOML, and the light for glTF scenes."""

from .entry import ProfilesHook

hook = ProfilesHook()
