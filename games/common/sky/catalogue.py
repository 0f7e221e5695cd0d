"""The names of the generated sky meshes, and the meshes themselves, built on first use."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from envlight.scene import Mesh

DISTANCE_M = 1000.0
"""How far from the eye everything but the rain is."""


class SkyMesh(StrEnum):
    """The sun and the moons stand straight overhead until `aim` turns them. The glow and lightning are in the east."""

    STARS = "stars"
    GLOW = "glow"
    SUN = "sun"
    MOON = "moon"
    AMBER_MOON = "amber-moon"
    GREEN_MOON = "green-moon"
    CLOUDS = "clouds"
    STORM_CLOUDS = "storm-clouds"
    RAIN = "rain"
    LIGHTNING = "lightning"


def sky_meshes(*names: SkyMesh) -> Mapping[str, Mesh]:
    """What a source's `sky_meshes` returns: those named, or else all."""
    return {name.value: _built(name) for name in names or SkyMesh}


@cache
def _built(name: SkyMesh) -> Mesh:
    from envlight.scene import Mesh

    from . import bodies, clouds, storm

    builders = {
        SkyMesh.STARS: bodies.stars,
        SkyMesh.GLOW: bodies.glow,
        SkyMesh.SUN: bodies.sun,
        SkyMesh.MOON: lambda: bodies.moon((0.95, 0.96, 1.0), radius_deg=1.5, seed=1),
        SkyMesh.AMBER_MOON: lambda: bodies.moon((1.0, 0.74, 0.4), radius_deg=2.9, seed=2),
        SkyMesh.GREEN_MOON: lambda: bodies.moon((0.58, 0.95, 0.68), radius_deg=5.5, seed=3),
        SkyMesh.CLOUDS: clouds.cumulus,
        SkyMesh.STORM_CLOUDS: clouds.overcast,
        SkyMesh.RAIN: storm.rain,
        SkyMesh.LIGHTNING: storm.lightning,
    }
    return Mesh(builders[name](), name.value)
