"""The parts of the page. Each fills one set of axes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.patheffects import withStroke

from envlight.contract import FogMode

from .series import SKY_ELEVATIONS_DEG, DaySeries, luma

PAGE, PANEL, RULE, MUTED, INK = "#101318", "#191e26", "#2d3541", "#8f9bad", "#e9edf3"
_SUN, _AMBIENT, _OBJECTS = "#ffc15e", "#6fb1ff", "#c79bf2"
# Steps longer than this are the game's own jumps, which a line must not bridge.
_JUMP = 0.15
# What is under the horizon is squeezed into a band around the rim.
_NADIR_RADIUS = 1.2
_LABELS_APART = 0.2

STYLE: dict[Any, Any] = {
    "figure.facecolor": PAGE,
    "axes.facecolor": PANEL,
    "axes.axisbelow": True,
    "axes.linewidth": 0,
    "font.size": 10,
    "grid.color": MUTED,
    "grid.alpha": 0.18,
    "grid.linewidth": 0.7,
    "legend.frameon": False,
    "text.color": INK,
    # Names come from users' files, and a dollar sign in one is not mathematics.
    "text.parse_math": False,
    **dict.fromkeys(("xtick.labelcolor", "ytick.labelcolor", "legend.labelcolor"), MUTED),
    **dict.fromkeys(("xtick.major.size", "ytick.major.size"), 0),
    **dict.fromkeys(("xtick.major.pad", "ytick.major.pad"), 6),
}


def hours_across(axes: Axes, every: int) -> None:
    axes.set_xticks(hours := range(0, 25, every), [f"{hour:02}:00" for hour in hours])
    axes.set_xlim(0, 24)


def draw_sky(axes: Axes, day: DaySeries) -> None:
    """The gradient from horizon to zenith, with the height of the light across it."""
    low, high = SKY_ELEVATIONS_DEG[[0, -1]]
    if day.has_gradient:
        _picture(axes, day.sky, low, high, interpolation="bilinear")
    else:
        axes.grid(axis="y")
    outline = [withStroke(linewidth=3.2, foreground="#00000038")]
    elevation = np.where(_jumps(day), np.nan, day.elevation_deg)
    axes.plot(day.hours, elevation, color="white", linewidth=1.5, path_effects=outline)
    axes.axhline(0, color="white", alpha=0.25, linewidth=0.7)
    axes.set(xticks=[], xlim=(0, 24), ylim=(low, high))
    axes.yaxis.tick_right()
    axes.set_yticks([0, 30, 60, 90], ["0°", "30°", "60°", "90°"])


def draw_strip(axes: Axes, colours: np.ndarray) -> None:
    """One that would be white all day is dimmed, so that its hues show, and says by how much."""
    if colours.min() >= 1 and (peak := colours.max()) > 1.05:
        colours = colours / peak
        axes.text(1.006, 0.5, f"at 1/{peak:.2g}", color=MUTED, size=9, va="center", transform=axes.transAxes)
    _picture(axes, colours[None], 0, 1, interpolation="nearest")
    axes.set(xticks=[], yticks=[])


def draw_intensities(axes: Axes, day: DaySeries) -> None:
    colours = {"Level ground": INK, "Sun": _SUN, "Ambient": _AMBIENT, "Object ambient": _OBJECTS}
    lines = {name: luma(day.strips[name]) for name in colours if name in day.strips}
    for name, values in lines.items():
        axes.plot(day.hours, values, color=colours[name], linewidth=1.8, label=name)
    axes.fill_between(day.hours, lines["Level ground"], color=INK, alpha=0.05, linewidth=0)
    axes.axhline(1, color=MUTED, linewidth=0.8, linestyle=(0, (3, 3)))
    axes.set_ylim(min(0, 1.1 * np.min([*lines.values()])), 1.08 * max(1, np.max([*lines.values()])))
    _as_chart(axes)


def draw_fog(axes: Axes, day: DaySeries) -> None:
    """Its colour, as thick as it is at each distance."""
    if "Fog" not in day.strips:
        axes.text(0.5, 0.5, "No fog", color=MUTED, ha="center", va="center", transform=axes.transAxes)
        axes.set(xticks=[], yticks=[])
        return
    amounts, distances = day.fog_amounts, day.fog_distances
    over_panel = to_rgb(PANEL) + amounts[..., None] * (np.clip(day.strips["Fog"], 0, 1) - to_rgb(PANEL))
    _picture(axes, over_panel, 0, distances[-1], interpolation="bilinear")
    linear = [sample.fog if sample.fog and sample.fog.mode is FogMode.LINEAR else None for sample in day.raw]
    half = np.where(amounts[-1] >= 0.5, distances[(amounts >= 0.5).argmax(axis=0)], np.nan)
    lines = {"Half hidden": (half, "-")}
    if any(linear):
        ends = np.array([(fog.start, fog.end) if fog else (np.nan, np.nan) for fog in linear])
        lines = {"Start": (ends[:, 0], (0, (3, 2))), "End": (ends[:, 1], "-")}
    outline = [withStroke(linewidth=2.8, foreground="#00000090")]
    for name, (values, style) in lines.items():
        axes.plot(day.hours, values, color=INK, linewidth=1.3, linestyle=style, label=name, path_effects=outline)
    lowest = np.nanmin([0, *np.concatenate([values for values, _ in lines.values()])])
    axes.set_ylim(max(1.1 * lowest, -distances[-1] / 2), distances[-1])
    _as_chart(axes)


def draw_sun_path(axes: Axes, day: DaySeries) -> None:
    """The sky from above, with the zenith in the middle. The path has the light's hue, and its strength as width."""
    radius = np.interp(day.elevation_deg, (-90, 0, 90), (_NADIR_RADIUS, 1, 0))
    points = np.column_stack([np.sin(day.azimuth_rad), np.cos(day.azimuth_rad)]) * radius[:, None]
    around = np.linspace(0, 2 * np.pi, 181)
    axes.fill(np.sin(around), np.cos(around), color=PANEL)
    for ring in (1 / 3, 2 / 3, 1):
        axes.plot(ring * np.sin(around), ring * np.cos(around), color=RULE, linewidth=0.8)
    edge = max(1.0, radius.max())
    for letter, (x, y) in zip("NESW", ((0, 1), (1, 0), (0, -1), (-1, 0)), strict=True):
        axes.plot((0, x), (0, y), color=RULE, linewidth=0.8)
        axes.text(1.11 * edge * x, 1.11 * edge * y, letter, color=MUTED, ha="center", va="center")
    peak = np.abs(day.sun).max(axis=1)
    hues = np.where(peak[:, None] > 1e-3, np.clip(day.sun / np.maximum(peak, 1e-3)[:, None], 0, 1), to_rgb(MUTED))
    strength = peak / max(peak.max(), 1e-3) * (radius <= 1)
    steps = np.flatnonzero(~_jumps(day)[1:])
    segments = list(np.stack([points[steps], points[steps + 1]], axis=1))
    axes.add_collection(
        LineCollection(segments, colors=hues[steps], linewidths=1 + 4 * strength[steps], capstyle="round")
    )
    _mark_hours(axes, points, hues, edge)
    axes.set(xlim=(-1.2 * edge, 1.2 * edge), ylim=(-1.2 * edge, 1.2 * edge), aspect="equal")
    axes.set_axis_off()


def _mark_hours(axes: Axes, points: np.ndarray, hues: np.ndarray, edge: float) -> None:
    """Noon first, then whichever hours have room. A light that never moves is one mark."""
    still = np.ptp(points, axis=0).max() < 0.02
    # A label stands above its mark, so these places would put it on the letters for east and west.
    marked = [np.array((side * 1.11 * edge, -0.1 * edge)) for side in (-1, 1)] if edge > 1 else []
    for hour in (12, 6, 18, 9, 15, 0, 21, 3):
        point, hue = points[step := hour * len(points) // 24], hues[step]
        if all(np.hypot(*(point - other)) > _LABELS_APART * edge for other in marked):
            marked.append(point)
            axes.plot(*point, "o", color=hue, markersize=13 if still else 8, markeredgecolor=PAGE, markeredgewidth=1.5)
            label = "all day" if still else f"{hour:02}"
            halo = [withStroke(linewidth=2.5, foreground=PANEL)]
            axes.annotate(label, point, (0, 10), textcoords="offset points", ha="center", size=9, path_effects=halo)


def _jumps(day: DaySeries) -> np.ndarray:
    """Whether the light has leapt since the step before."""
    return np.linalg.norm(np.diff(day.toward_sun, axis=0, prepend=day.toward_sun[:1]), axis=1) > _JUMP


def _picture(axes: Axes, colours: np.ndarray, low: float, high: float, interpolation: str) -> None:
    extent = (0, 24, low, high)
    axes.imshow(np.clip(colours, 0, 1), origin="lower", extent=extent, aspect="auto", interpolation=interpolation)


def _as_chart(axes: Axes) -> None:
    hours_across(axes, 6)
    axes.grid()
    axes.locator_params("y", nbins=5)
    axes.legend(loc="upper left", bbox_to_anchor=(0, -0.125), ncols=4, borderaxespad=0, borderpad=0, columnspacing=1.4)
