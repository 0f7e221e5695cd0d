"""Frames of the samples in each look and at each size, their CPU time, and burn-in."""

import time
from collections.abc import Callable
from statistics import median

import numpy as np

from envlight import Bench, LightRules, Look, Quality, Scene, Settings, Stage, bench, sample_names
from envlight.lighting import BurnIn, LightPlan

from .harness.report import at_most, print_table
from .workloads import SIZE_PX, hub

# The high level takes seconds a frame on a software adapter, so it gets the first view alone.
_VIEWS = {Quality.LOW: 12, Quality.MEDIUM: 4, Quality.HIGH: 1}


def main() -> None:
    stages = {name: Stage(name) for name in sample_names()}
    classic = {name: _bench(stage, Settings(), SIZE_PX, 48) for name, stage in stages.items()}
    print_table(
        f"The samples, evaluated, animated and read back, on {classic['hub'].adapter}",
        ("ms a frame", "Classic", "320x240", "3840x2160", *(f"Modern {quality}" for quality in _VIEWS)),
        [
            (
                name,
                classic[name].frame_ms,
                _bench(stage, Settings(), (320, 240), 24).frame_ms,
                _bench(stage, Settings(), (3840, 2160), 4).frame_ms,
                *(
                    _bench(stage, Settings(Look.MODERN, quality), SIZE_PX, views).frame_ms
                    for quality, views in _VIEWS.items()
                ),
            )
            for name, stage in stages.items()
        ],
    )
    rows = [(f"CPU time a frame, {name}", *at_most(result.cpu_ms, 1.5, " ms")) for name, result in classic.items()]
    rows.append(("The hub sample's time over one full-screen triangle's", *at_most(classic["hub"].floor_ratio, 1.3)))
    for hour in ("12:00", "18:30", "22:00"):
        classic_ms, modern_ms = (
            bench(stages["canal-town"], time=hour, size=SIZE_PX, frames=24, settings=Settings(look)).frame_ms
            for look in Look
        )
        rows.append(
            (f"The default modern level over classic, canal-town at {hour}", *at_most(modern_ms / classic_ms, 3))
        )
    workload, sample = hub.load(hub.write()), stages["hub"]
    for name, scene, rules in (
        ("benchmark hub", workload.scene, workload.environment.rules),
        ("hub sample", sample.scene, sample.evaluate().rules),
    ):
        whole_ms, one_ms = _burn_in_ms(scene, rules)
        rows.append((f"Whole burn-in, {name}", *at_most(whole_ms, 15, " ms")))
        rows.append((f"One changed light, {name}", *at_most(one_ms, 0.5, " ms")))
    print_table("Aims", ("", "Measured", "Aim", ""), rows)


def _bench(stage: Stage, settings: Settings, size: tuple[int, int], frames: int) -> Bench:
    return bench(stage, size=size, frames=frames, settings=settings)


def _burn_in_ms(scene: Scene, rules: LightRules) -> tuple[float, float]:
    """Finding what each light reaches is part of both figures."""

    def burn_all() -> tuple[LightPlan, BurnIn]:
        plan = LightPlan(scene, rules)
        burn = BurnIn(plan)
        for cell in range(len(scene.layout.cells)):
            burn.colors(cell)
        return plan, burn

    plan, burn = burn_all()
    lights = iter(np.flatnonzero(scene.lights.alive & scene.lights.static)[::10].repeat(2))

    def switch_one() -> None:
        light, before = next(lights), plan.revisions.copy()
        scene.switch_lights(light, not scene.lights.on[light])
        plan.update()
        for cell in np.flatnonzero(plan.revisions != before).tolist():
            burn.colors(cell)

    return _median_ms(burn_all, 9), _median_ms(switch_one, 80)


def _median_ms(action: Callable[[], object], runs: int) -> float:
    times_ms = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times_ms.append((time.perf_counter() - start) * 1000)
    return median(times_ms)
