"""One frame's draws, gathered before any is recorded."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import wgpu

from envlight.lighting import FrameLights, LitBy
from envlight.lighting.lists import NO_IDS, LightLists
from envlight.lighting.records import LOCAL_LIGHT_DTYPE
from envlight.scene import OUTDOORS

from .layouts import INSTANCE_DTYPE, POOL_SLOTS
from .meshes import GpuMesh, GpuPart
from .style import Path, is_pooled
from .view import Scissor

IDENTITY = np.eye(3, 4, dtype=np.float32)
_RAW_INSTANCE_DTYPE = np.dtype(
    [("transform", "V48"), ("lights", "V8"), ("cell", "V4"), ("switches", "<u4"), ("stretch", "V4")]
)
_POOL_BITS = np.array([*(2.0**slot for slot in range(POOL_SLOTS)), 0])


class Batch(NamedTuple):
    """A draw for each of `parts`, of the same instances."""

    path: Path
    mesh: GpuMesh
    parts: list[GpuPart]
    first_instance: int
    instance_count: int
    scissor: Scissor
    burned: wgpu.GPUBuffer | None = None


@dataclass(slots=True)
class Stats:
    """What the last frame drew, not counting shadows and the sky."""

    draws: int = 0
    triangles: int = 0
    cells: int = 0
    objects: int = 0
    lights: int = 0
    """Local lights that lit something, apart from those burned in."""


class DrawList:
    def __init__(self, lights: FrameLights) -> None:
        self.lights = lights
        self.opaque: list[Batch] = []
        self.blended: list[Batch] = []
        self.stats = Stats()
        self._instances: list[np.ndarray] = []
        self._instance_count = 0
        self._light_ids: list[np.ndarray] = []
        self._light_count = 1
        self._lit_ids: list[np.ndarray] = []
        self.pool = NO_IDS
        """The lights that the bits stand for."""

    def list_lights(self, lists: LightLists) -> np.ndarray:
        """Put `lists` in the light table, and return where each starts and its length, (n, 2)."""
        spans = np.zeros((len(lists.counts), 2), np.uint32)
        if len(lists.ids):
            # An empty list points at the dark light, since the shaders always read one.
            spans[:, 0], spans[:, 1] = (lists.starts + self._light_count) * (lists.counts > 0), lists.counts
            self._light_ids.append(lists.ids)
            self._light_count += len(lists.ids)
        return spans

    def list_outdoor_lights(self, centres: np.ndarray, half_extents: np.ndarray, lit_by: LitBy) -> np.ndarray:
        """As `list_lights` does, for boxes outdoors. From a small pool, each gets a bit a light in place of a start."""
        if not is_pooled(self.lights.rules):
            return self.list_lights(self.lights.for_outdoors(centres, half_extents, lit_by))
        # A pool that was filled under other rules is cut to size at its next ranking.
        self.pool = self.lights.shining_pool[:POOL_SLOTS]
        spans = np.zeros((len(centres), 2), np.uint32)
        row, place = self.lights.outdoor_pairs(centres, half_extents, lit_by)
        if len(row):
            bits = _POOL_BITS.take(place, mode="clip")
            spans[:, 0], spans[:, 1] = np.bincount(row, bits, len(spans)), np.bincount(row, minlength=len(spans))
            self._lit_ids.append(self.lights.shining_pool[place])
        return spans

    def add_instances(
        self,
        light_spans: np.ndarray,
        transforms: np.ndarray = IDENTITY,
        cells: np.ndarray | int = OUTDOORS,
        takes_viewer: np.ndarray | bool = False,
        glow: np.ndarray | float = 1.0,
        stretch: np.ndarray | float = 1.0,
    ) -> int:
        """Returns the index of the first."""
        records = np.empty(len(light_spans), INSTANCE_DTYPE)
        # As raw bytes, numpy copies each field whole and not a number at a time.
        raw = records.view(_RAW_INSTANCE_DTYPE)
        raw["transform"], raw["lights"] = transforms.reshape(-1, 12).view("V48")[:, 0], light_spans.view("V8")[:, 0]
        raw["switches"] = np.uint32(255) * takes_viewer + np.uint32(255 << 8) * np.greater(glow, 0)
        records["cell"], records["stretch"] = cells, stretch
        self._instances.append(records.view(np.uint8))
        self._instance_count += len(records)
        return self._instance_count - len(records)

    def instances(self) -> np.ndarray:
        return (
            self._instances[0]
            if len(self._instances) == 1
            else np.concatenate([np.zeros(0, np.uint8), *self._instances])
        )

    def light_table(self) -> np.ndarray:
        table = np.zeros(self._light_count, LOCAL_LIGHT_DTYPE)
        if self._light_ids:
            table[1:] = self.lights.scaled_records(np.concatenate(self._light_ids))
        self.stats.lights = int(
            np.count_nonzero(np.bincount(np.concatenate([NO_IDS, *self._light_ids, *self._lit_ids])))
        )
        return table
