"""A sky for a game that says only how the ground is lit."""

from envlight.contract import RGB, EnvironLight, Fog, SkyStop, lerp3

_DAY_ZENITH: RGB = (0.24, 0.46, 0.84)
_DAY_HORIZON: RGB = (0.74, 0.84, 0.94)


def gradient_from(light: EnvironLight, fog: Fog | None = None) -> tuple[SkyStop, ...]:
    """A blue sky, dimmed and coloured as `light` dims and colours the ground. It meets the fog at the horizon."""
    r, g, b = (
        min(max(0.75 * direct + ambient, 0.0), 1.0)
        for direct, ambient in zip(light.light_rgb, light.ambient_rgb, strict=True)
    )
    # Games light their nights brightly, so that they can be played; a sky must fall off faster to read as night.
    level = 0.4 * r + 0.5 * g + 0.1 * b
    level = min(0.12 + 1.1 * level * level, 1.0)
    grey = (r + g + b) / 3
    zenith = lerp3((r, g, b), (grey, grey, grey), 0.6)
    zenith = (
        zenith[0] * level * _DAY_ZENITH[0],
        zenith[1] * level * _DAY_ZENITH[1],
        zenith[2] * level * _DAY_ZENITH[2],
    )
    level = level**0.6
    clear = (r * level * _DAY_HORIZON[0], g * level * _DAY_HORIZON[1], b * level * _DAY_HORIZON[2])
    if fog is None:
        return (SkyStop(0.0, clear), SkyStop(14.0, lerp3(clear, zenith, 0.55)), SkyStop(55.0, zenith))
    return (
        SkyStop(0.0, fog.color),
        SkyStop(14.0, lerp3(lerp3(fog.color, clear, 0.5), zenith, 0.55)),
        SkyStop(55.0, zenith),
    )
