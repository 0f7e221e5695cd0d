"""Writing a GLB file, so that the generated scenes go through the loader as any user's file does."""

import io
import json
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from envlight import Geometry, replacing
from envlight.samples.scenes.kit import lathe, textures

_FLOAT, _UINT32, _LINEAR = 5126, 5125, 9729
_TORCH_CANDELA = 400.0


class Glb:
    """It has one material, with a 128x128 bilinear texture. What it is given has Z up."""

    def __init__(self) -> None:
        self._lists: dict[str, list[Any]] = defaultdict(list)
        self._lights: list[dict[str, Any]] = []
        self._binary = bytearray()
        png = io.BytesIO()
        pixels = (textures.stone((0.8, 0.76, 0.7)) * 255).clip(0, 255).astype(np.uint8)
        Image.fromarray(pixels).reduce(2).save(png, "PNG")
        self._add("images", {"bufferView": self._view(png.getvalue()), "mimeType": "image/png"})
        self._add("samplers", {"magFilter": _LINEAR, "minFilter": _LINEAR})
        self._add("textures", {"source": 0, "sampler": 0})
        self._add("materials", {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}})

    def mesh(self, geometry: Geometry, tile_m: float = 2.0) -> int:
        attributes = {
            "POSITION": self._accessor(_y_up(geometry.positions), "VEC3", _FLOAT),
            "NORMAL": self._accessor(_y_up(geometry.normals), "VEC3", _FLOAT),
            "TEXCOORD_0": self._accessor(geometry.uvs / np.float32(tile_m), "VEC2", _FLOAT),
        }
        indices = self._accessor(geometry.triangles.reshape(-1, 1), "SCALAR", _UINT32)
        return self._add("meshes", {"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]})

    def node(self, mesh: int, at: ArrayLike = (0, 0, 0), role: str = "object", scale: float = 1.0) -> None:
        placed = {"translation": _y_up(at).tolist(), "scale": [scale] * 3}
        self._add("nodes", {"mesh": mesh, **placed, "extras": {"envlight": role}})

    def scatter(self, meshes: list[int], places: np.ndarray, scales: np.ndarray) -> None:
        for index, (at, scale) in enumerate(zip(places, scales.tolist(), strict=True)):
            self.node(meshes[index % len(meshes)], at, scale=scale)

    def props(self) -> list[int]:
        """Four shapes of 100 triangles that stand on the origin, each about 2 m across."""
        outlines = (
            ((0.5, 0.13), (0.87, 0.5), (1.0, 1.0), (0.87, 1.5), (0.5, 1.87)),
            ((0.5, 0.0), (0.9, 0.6), (0.85, 1.2), (0.4, 1.7), (0.55, 2.0)),
            ((0.75, 0.0), (0.88, 0.5), (0.92, 1.0), (0.88, 1.5), (0.75, 2.0)),
            ((0.9, 0.0), (1.0, 0.4), (0.75, 0.9), (0.55, 1.3), (0.25, 1.7)),
        )
        return [self.mesh(lathe([(0, 0), *outline, (0, 2)], 10)) for outline in outlines]

    def light(self, at: ArrayLike, color: ArrayLike, range_m: float, torches: float) -> None:
        candela = _TORCH_CANDELA * torches**2
        self._lights.append(
            {"type": "point", "color": np.asarray(color).tolist(), "intensity": candela, "range": range_m}
        )
        use = {"KHR_lights_punctual": {"light": len(self._lights) - 1}}
        self._add("nodes", {"translation": _y_up(at).tolist(), "extensions": use})

    def save(self, path: Path) -> Path:
        root = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": list(range(len(self._lists["nodes"])))}],
            "buffers": [{"byteLength": len(self._binary)}],
            **self._lists,
        }
        if self._lights:
            root["extensionsUsed"] = ["KHR_lights_punctual"]
            root["extensions"] = {"KHR_lights_punctual": {"lights": self._lights}}
        text = json.dumps(root).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._binary), b"BIN") + self._binary
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial:
            partial.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
        return path

    def _add(self, kind: str, item: dict[str, Any]) -> int:
        self._lists[kind].append(item)
        return len(self._lists[kind]) - 1

    def _view(self, content: bytes) -> int:
        view = self._add("bufferViews", {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content)})
        self._binary += content + bytes(-len(content) % 4)
        return view

    def _accessor(self, rows: np.ndarray, kind: str, component: int) -> int:
        layout = {
            "bufferView": self._view(rows.tobytes()),
            "count": len(rows),
            "type": kind,
            "componentType": component,
        }
        return self._add("accessors", {**layout, "min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()})


def _y_up(vectors: ArrayLike) -> np.ndarray:
    return np.asarray(vectors, np.float32)[..., [0, 2, 1]] * np.array([1, 1, -1], np.float32)
