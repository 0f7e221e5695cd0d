"""Samples, probes and pools as rows, which the panel draws and the terminal prints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from envlight import OUTDOORS, RGB, CellReport, Environment, FogMode, Probe, format_time, printable

from .workbench import Workbench


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    value: str = ""
    """With none, the row is a heading."""
    color: RGB | None = None
    warns: bool = False


def print_rows(rows: Iterable[Row]) -> None:
    lines = (
        f"  {printable(row.label):24} {printable(row.value)}" if row.value else printable(row.label) for row in rows
    )
    print(*lines, sep="\n", flush=True)


def numbers(values: Sequence[float], decimals: int = 3) -> str:
    return "  ".join(f"{value:z.{decimals}f}" for value in values)


def _swatch(label: str, rgb: RGB) -> Row:
    return Row(label, numbers(rgb), rgb)


def clock_text(phase: float) -> str:
    return format_time(phase)[:5]


def sample_rows(environment: Environment) -> Iterator[Row]:
    resolved = environment.with_fallbacks()
    lights = [
        ("Terrain light", resolved.terrain_light, environment.terrain_light.valid),
        ("Entity light", resolved.entity_light, environment.entity_light.valid),
        ("Interior light", resolved.interior_light, environment.interior_light.valid),
        *((f"Fill light {number}", light, True) for number, light in enumerate(resolved.fill_lights, 1)),
    ]
    for name, light, given in lights:
        yield Row(name if given else f"{name} (fallback)")
        yield _swatch("direct", light.light_rgb)
        yield _swatch("ambient", light.ambient_rgb)
        if any(light.light_rgb):
            yield Row("toward", numbers(light.direction))
    yield Row("Air")
    if fog := environment.fog:
        yield _swatch("fog", fog.color)
        linear = fog.mode is FogMode.LINEAR
        yield Row(fog.mode, f"{fog.start:,.0f} to {fog.end:,.0f}" if linear else f"density {fog.density:.4g}")
    else:
        yield Row("fog", "none")
    for stop in reversed(environment.sky.gradient if environment.sky else ()):
        yield _swatch(f"sky at {stop.elevation_deg:.0f}\N{DEGREE SIGN}", stop.color)
    if environment.water:
        yield _swatch("water", environment.water.color)
    dimmers = environment.dimmers
    levels = {"exposure": environment.exposure, "rain": environment.weather.rain}
    levels |= {"lamps": dimmers.lamps, "windows": dimmers.windows, "neon": dimmers.neon}
    yield Row("Levels")
    yield from (Row(name, f"{level:.2f}") for name, level in levels.items())


def probe_rows(probe: Probe) -> Iterator[Row]:
    yield Row(f"Probe: {probe.surface}")
    yield _swatch("light", probe.light)
    yield Row("cell", probe.cell or "outdoors")
    yield Row("position", numbers(probe.position, 2))
    yield Row("normal", numbers(probe.normal, 2))
    yield Row("Terms")
    yield from (_swatch(term.light or term.kind, term.rgb) for term in probe.terms)
    if probe.rejected:
        yield Row("Left out")
        yield from (Row(rejection.light, rejection.reason) for rejection in probe.rejected)


def pool_rows(bench: Workbench, cell: CellReport | None) -> Iterator[Row]:
    return _outdoor_rows(bench) if cell is None else _cell_rows(cell)


def _cell_rows(cell: CellReport) -> Iterator[Row]:
    yield Row(f"{'Sealed cell' if cell.sealed else 'Cell'} {cell.cell}")
    yield Row("registered", f"{cell.registered:,}")
    yield Row("reaching", f"{cell.reaching:,}")
    yield Row("pooled", f"{cell.pooled:,}")
    yield Row("dropped", f"{cell.dropped:,}", warns=cell.dropped > 0)
    for heading, pooled in (("Dropped", False), ("In the pool", True)):
        if lights := [light for light in cell.lights if light.pooled == pooled]:
            yield Row(heading)
        for light in lights:
            kind = "burned in" if light.burned else "static" if light.static else "dynamic"
            yield Row(light.light, kind, warns=not pooled)


def _outdoor_rows(bench: Workbench) -> Iterator[Row]:
    lights, pool = bench.scene.lights, bench.pool
    count = int(np.count_nonzero(lights.alive & lights.on & (lights.cell == OUTDOORS)))
    yield Row("Outdoors")
    yield Row("registered", f"{count:,}")
    if not bench.environment.rules.outdoor_lights:
        yield Row("pooled", "none: this game's lamps light no ground")
        return
    yield Row("pooled", f"{len(pool.lights):,}")
    yield Row("dropped", f"{count - len(pool.lights):,}", warns=count > len(pool.lights))
    if len(pool.lights):
        yield Row("In the pool")
    for light, level, wanted in zip(pool.lights.tolist(), pool.levels, pool.wanted, strict=True):
        state = "lit" if level >= 1 and wanted else f"fading {'in' if wanted else 'out'}, {level:.0%}"
        yield Row(lights.label(light), state, tuple(lights.color[light].tolist()))


def frame_rows(bench: Workbench) -> Iterator[Row]:
    yield Row("Time")
    if bench.frame_times_ms:
        (frame_ms, cpu_ms), (worst_ms, _) = np.mean(bench.frame_times_ms, axis=0), max(bench.frame_times_ms)
        yield Row("frame", f"{frame_ms:.1f} ms, {1000 / frame_ms:.0f} a second")
        yield Row("slowest", f"{worst_ms:.1f} ms")
        yield Row("CPU", f"{cpu_ms:.1f} ms")
    yield Row("Drawn")
    for name in ("draws", "triangles", "cells", "objects", "lights"):
        yield Row(name, f"{getattr(bench.renderer.stats, name):,}")
    yield Row("pixels", "{} x {}".format(*bench.size_px))
    yield Row("adapter", bench.renderer.adapter)
