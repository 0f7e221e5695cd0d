"""What hooks produce and the renderer reads. Importing it loads no numpy; `contract.pack` does."""

from .atmosphere import NO_ROTATION, Fog, FogMode, Rotation, Sky, SkyLayer, SkyStop, Water, Weather
from .clock import Clock, Snapshot, blend_snapshots, encode_phase, format_time, parse_time, wrap_phase
from .conditions import Conditions, Shelter
from .environment import FIXED_SUN, Dimmers, Environment, FixtureGroup
from .light import BLACK, NO_LIGHT, ORIGIN, RGB, UP, WHITE, EnvironLight, LightType, Vec3, lerp3, scaled, unit
from .look import Look
from .rules import (
    INVERSE_LINEAR,
    SMOOTH,
    TORCH_INTENSITY,
    WRAPPED,
    Falloff,
    LightRules,
    PoolRules,
    PoolScope,
    ViewerLight,
)
