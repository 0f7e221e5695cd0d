"""The samples, and scenes that nothing was tuned to: real maps and other people's glTF files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from envlight import FogMode, Sky, Stage, sample_names

from .workload import Workload, turn

# Past this, a peer takes seconds a frame, so a lap has two views.
_HEAVY_TRIANGLES = 1_000_000
_MAPS = {
    "ac/client_portal.dat": ["landblock=0x7F7F"],
    "wc3/v33-turtle-rock.w3x": [],
    "wow/3.3.5": ["tile={data}/wow/adt/Azeroth_32_48.adt"],
    "sc2/maps/029_Time_of_Day_Lighting_Completed.SC2Map": ["data={data}/sc2/stock"],
}


def loaders(data_dir: Path | None) -> dict[str, Callable[[], Workload]]:
    found = {name: partial(load, name, orbit=False) for name in sample_names()}
    if data_dir:
        for name, options in _MAPS.items():
            words = [option.format(data=data_dir) for option in options]
            found[f"{Path(name).parts[0]} map"] = partial(load, data_dir / name, *words)
        for path in sorted(data_dir.glob("gltf/*/*.gl[bt]*")):
            found[f"glTF {path.parent.name}"] = partial(load, "ac:sunny", scene=path)
    return found


def load(source: str | Path, *options: str, scene: Path | None = None, orbit: bool = True) -> Workload:
    """A still scene from its default camera, without what the peers cannot draw: a sky, and fog that is not linear."""
    stage = Stage(source, options, scene=scene)
    camera = stage.scene.default_camera
    environment = stage.evaluate(camera=camera)
    fog, sky = environment.fog, environment.sky
    plain = replace(
        environment, fog=fog if fog and fog.mode is FogMode.LINEAR else None, sky=sky and Sky(sky.gradient[:1])
    )
    cameras = turn(camera, camera.target if orbit else None)
    return Workload(stage.scene, plain, cameras[::6] if stage.scene.triangle_count > _HEAVY_TRIANGLES else cameras)
