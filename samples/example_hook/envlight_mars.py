"""An example hook: a day on Mars, with its butterscotch noon and its blue twilight.

A site is a preset, or a text file of one line: `mars latitude -5.4`.
"""

import math
from pathlib import Path
from typing import Any

import envlight
from envlight import Conditions, EnvironLight, Environment, Fog, FogMode, Option, OptionType, Sky, SkyStop, lerp3

MAGIC = "mars latitude"
LATITUDES_DEG = {"gale": -5.4, "jezero": 18.4}
# Each colour at night, at twilight and by day.
SUN = (0.0, 0.0, 0.0), (0.62, 0.68, 0.85), (0.80, 0.66, 0.50)
AMBIENT = (0.10, 0.10, 0.15), (0.26, 0.26, 0.34), (0.42, 0.32, 0.26)
HORIZON = (0.03, 0.03, 0.06), (0.38, 0.47, 0.62), (0.86, 0.67, 0.47)
ZENITH = (0.0, 0.0, 0.02), (0.16, 0.13, 0.16), (0.62, 0.43, 0.29)


def at_height(colours: tuple[envlight.RGB, ...], sun_z: float) -> envlight.RGB:
    night, twilight, day = colours
    return lerp3(twilight, day if sun_z > 0 else night, min(abs(sun_z) * 3, 1.0))


class Site(envlight.Source):
    day_length_s = 88_775.0
    start_phase = 0.4

    def __init__(self, latitude_deg: float, dust: float) -> None:
        self.latitude_deg = latitude_deg
        self.dust = dust

    def evaluate(self, conditions: Conditions) -> Environment:
        hour_rad, latitude_rad = math.tau * envlight.wrap_phase(conditions.phase), math.radians(self.latitude_deg)
        high = -math.cos(hour_rad)
        toward_sun = (math.sin(hour_rad), -high * math.sin(latitude_rad), high * math.cos(latitude_rad))
        sun, ambient, horizon, zenith = (at_height(c, toward_sun[2]) for c in (SUN, AMBIENT, HORIZON, ZENITH))
        night = min(max(0.5 - 4 * toward_sun[2], 0.0), 1.0)
        # Objects and rooms fall back on the terrain's light.
        return Environment(
            terrain_light=EnvironLight.directional(toward_sun, sun, 1 - 0.7 * self.dust, ambient),
            fog=Fog(FogMode.EXPONENTIAL, horizon, density=0.001 + 0.02 * self.dust**2),
            sky=Sky(gradient=(SkyStop(0.0, horizon), SkyStop(40.0, zenith))),
            dimmers=envlight.Dimmers(lamps=night, windows=night, glow=night, reflection=night),
        )

    def describe(self) -> dict[str, Any]:
        return {"latitude_deg": self.latitude_deg, "dust": self.dust}


class MarsHook(envlight.Hook):
    name = "mars"
    title = "Mars"
    presets = {"gale": "Gale crater at the equinox", "jezero": "Jezero crater at the equinox"}  # noqa: RUF012
    options = (Option("dust", OptionType.NUMBER, "From a clear sky (0) to a storm (1)", 0.2, minimum=0, maximum=1),)

    def recognises(self, path: Path, head: bytes) -> bool:
        return head.decode("utf-8-sig", "replace").startswith(MAGIC)

    def open(self, target: Path | str, options: envlight.Options) -> envlight.Source:
        if isinstance(target, str):
            return Site(LATITUDES_DEG[target], options["dust"])
        text = envlight.read_text(target).removeprefix(MAGIC)
        try:
            latitude_deg = float(text)
        except ValueError:
            latitude_deg = math.nan
        if not -90 <= latitude_deg <= 90:
            raise envlight.InputError(target, f"'{MAGIC}' must be followed by degrees, from -90 to 90")
        return Site(latitude_deg, options["dust"])


hook = MarsHook()
