"""Writes glTF files for the tests. Coordinates here are glTF's own, with Y up."""

import base64
import io
import itertools
import json
import struct

import numpy as np
from PIL import Image

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
_COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def box(low, high, inward=False):
    """The positions of twelve triangles."""
    corners = np.array(list(itertools.product(*zip(low, high, strict=True))), np.float32)
    quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    order = [corner for a, b, c, d in quads for corner in (a, b, c, a, c, d)]
    return corners[order[::-1] if inward else order]


def doorway_at_x(x):
    a, b, c, d = (x, 0, -0.5), (x, 0, 0.5), (x, 2, 0.5), (x, 2, -0.5)
    return [a, b, c, a, c, d]


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.binary = bytearray()

    def add(self, kind, **fields):
        self.json.setdefault(kind, []).append(fields)
        return len(self.json[kind]) - 1

    def view(self, content, **fields):
        start = len(self.binary)
        self.binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(content), **fields)

    def accessor(self, values, dtype="float32", **fields):
        array = np.array(values, dtype).reshape(len(values), -1)
        kind = {"componentType": _COMPONENTS[dtype], "type": _TYPES[array.shape[1]], "count": len(array)}
        return self.add("accessors", bufferView=self.view(array.tobytes()), **kind, **fields)

    def mesh(self, positions=TRIANGLE, attributes=None, **primitive):
        """`positions` and the values of `attributes` are arrays, or the indices of accessors."""
        given = {"POSITION": positions, **(attributes or {})}
        columns = {name: value if isinstance(value, int) else self.accessor(value) for name, value in given.items()}
        return self.add("meshes", primitives=[{"attributes": columns, **primitive}])

    def node(self, root=True, **fields):
        index = self.add("nodes", **fields)
        if root:
            self.json["scenes"][0]["nodes"].append(index)
        return index

    def light(self, node=None, **fields):
        lights = self.json.setdefault("extensions", {"KHR_lights_punctual": {"lights": []}})["KHR_lights_punctual"]
        lights["lights"].append({"type": "point", **fields})
        return self.node(extensions={"KHR_lights_punctual": {"light": len(lights["lights"]) - 1}}, **(node or {}))

    def texture(self, pixels=None, uri=None, **fields):
        source = self.add("images", **({"uri": uri} if uri else {"bufferView": self.view(png(pixels))}))
        return {"index": self.add("textures", source=source, **fields)}

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        return json.dumps({**self.json, "buffers": [{"byteLength": len(self.binary), "uri": uri}]}, indent=1)

    def glb(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.binary)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def save(self, path):
        path.write_bytes(self.glb() if path.suffix == ".glb" else self.text().encode())
        return path


def one_of_everything():
    gltf = Gltf()
    texture = gltf.texture([[(255, 0, 0, 255), (0, 255, 0, 0)]], sampler=gltf.add("samplers", magFilter=9728))
    texture["extensions"] = {"KHR_texture_transform": {"scale": [2, 2], "rotation": 0.5}}
    pbr = {"baseColorTexture": texture, "baseColorFactor": [1, 0.5, 1, 1], "roughnessFactor": 0.5}
    material = gltf.add("materials", pbrMetallicRoughness=pbr, emissiveFactor=[1, 0, 0], alphaMode="MASK")
    attributes = {"NORMAL": [(0, 0, 1)] * 3, "TEXCOORD_0": [(0, 0), (1, 0), (0, 1)], "COLOR_0": [(1, 1, 1)] * 3}
    attributes |= {"JOINTS_0": gltf.accessor([(0, 0, 0, 0)] * 3, "uint8"), "WEIGHTS_0": [(1, 0, 0, 0)] * 3}
    sparse = {"count": 1, "indices": {"bufferView": gltf.view(b"\1"), "componentType": 5121}}
    sparse["values"] = {"bufferView": gltf.view(np.ones(3, "<f4").tobytes())}
    targets = [{"POSITION": gltf.accessor(TRIANGLE, sparse=sparse)}]
    indices = gltf.accessor([0, 1, 2], "uint16")
    mesh = gltf.mesh(TRIANGLE, attributes, material=material, indices=indices, targets=targets, mode=5)
    joint = gltf.node(root=False, translation=[0, 1, 0], rotation=[0, 0, 0, 1], scale=[1, 1, 1])
    skin = gltf.add("skins", joints=[joint], inverseBindMatrices=gltf.accessor([np.eye(4)]))
    gltf.node(mesh=mesh, skin=skin, weights=[0.5], children=[joint])
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": gltf.accessor(TRIANGLE)}}}
    gltf.node(mesh=mesh, extensions=instancing, extras={"envlight": "fixture"})
    gltf.node(mesh=gltf.mesh(box((-3, 0, -3), (3, 3, 3))), extras={"envlight": "cell"}, name="room")
    gltf.node(mesh=gltf.mesh(doorway_at_x(3)), extras={"envlight": "portal"})
    gltf.node(mesh=gltf.mesh(), extras={"envlight": "terrain"}, matrix=np.eye(4).ravel().tolist())
    gltf.light(
        {"translation": [0, 2, 0]}, type="spot", spot={"outerConeAngle": 1}, intensity=50, range=4, color=[1, 1, 0]
    )
    gltf.node(camera=gltf.add("cameras", perspective={"yfov": 1.0}), translation=[0, 1, 9])
    return gltf
