"""The game's scale, and how its local lights fall off."""

from envlight.contract import Falloff, LightRules

UNITS_PER_METRE = 64.0
"""A tile is 2 m, and a footman about 1.6 m tall."""
OMNI_GAIN = 0.12
"""A scene's torch, of intensity 100, shines as an omni light of intensity 12 does in the game."""

_FALLOFF = Falloff.rangeless(core_m=64 / UNITS_PER_METRE, gain=OMNI_GAIN)
RULES = LightRules(_FALLOFF, _FALLOFF)
