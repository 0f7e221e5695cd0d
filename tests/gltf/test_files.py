"""Files as people save them, and files that are damaged or outsized."""

import json
import math
import os
import struct
import subprocess
import sys
import zlib

import pytest
from numpy.testing import assert_array_equal

from envlight import InputError, load_gltf
from tests.gltf.building import TRIANGLE, png


def with_texture(gltf, **image):
    material = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": gltf.texture(**image)})
    gltf.node(mesh=gltf.mesh(TRIANGLE, {"TEXCOORD_0": [(0, 0)] * 3}, material=material))


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("utf-8", "\n\n")])
def test_byte_order_marks_and_line_ends(gltf, tmp_path, encoding, line_end):
    gltf.node(mesh=gltf.mesh())
    path = tmp_path / "Höhle 洞.GLTF"
    path.write_text(gltf.text(), encoding, newline=None if line_end == "\n\n" else line_end)
    assert load_gltf(path).bounds.tolist() == [[0, 0, 0], [1, 0, 1]]


@pytest.mark.parametrize("uri", ["../Textures/grün 1.png", "../TEXTURES/GR%C3%9CN%201.PNG", "..\\textures\\grün 1.png"])
def test_files_are_found_by_relative_path_in_any_spelling(gltf, tmp_path, uri):
    for folder in ("Textures", "scenes"):
        (tmp_path / folder).mkdir()
    (image := tmp_path / "Textures/grün 1.png").write_bytes(png([[(0, 200, 0)]]))
    with_texture(gltf, uri=uri)
    (buffer := tmp_path / "scenes/100% a.bin").write_bytes(gltf.binary)
    (path := tmp_path / "scenes/a.gltf").write_text(gltf.text("100% A.bin"))
    scene = load_gltf(path)
    assert_array_equal(scene.objects.meshes[0].parts[0].material.texture.rgba, [[(0, 200, 0, 255)]])
    assert {file.stat().st_ino for file in scene.files} == {file.stat().st_ino for file in (path, buffer, image)}


@pytest.mark.parametrize(
    "form", ["https://example.invalid/a.png", "file://{}", "{}", "C:\\a.png", "//example.invalid/a"]
)
def test_urls_and_absolute_paths_are_refused(gltf, load, tmp_path, form):
    (image := tmp_path / "a.png").write_bytes(png([[(0, 0, 0)]]))
    with_texture(gltf, uri=form.format(image))
    with pytest.raises(InputError, match="only files at relative paths"):
        load()


def test_a_pipe_is_refused_and_not_waited_for(gltf, load, tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    with_texture(gltf, uri="pipe.png")
    with pytest.raises(InputError, match="not a regular file"):
        load()


def first(gltf, kind):
    return gltf.json[kind][0]


FAULTS = {
    "only version 2": lambda gltf: gltf.json["asset"].update(version="1.0"),
    "requires 'KHR_draco_mesh_compression'": lambda gltf: gltf.json.update(
        extensionsRequired=["KHR_materials_sheen", "KHR_draco_mesh_compression"]
    ),
    "refers to mesh 9": lambda gltf: gltf.node(mesh=9),
    "cycle": lambda gltf: first(gltf, "nodes").update(children=[0]),
    "two parents": lambda gltf: [gltf.node(children=[0]) for _ in range(2)],
    "does not fit buffer view": lambda gltf: first(gltf, "accessors").update(count=6),
    "but its buffer has": lambda gltf: first(gltf, "bufferViews").update(byteLength=999),
    "names vertex 3": lambda gltf: gltf.node(mesh=gltf.mesh(indices=gltf.accessor([0, 1, 3], "uint8"))),
    "positions must be finite": lambda gltf: gltf.node(mesh=gltf.mesh([(math.nan, 0, 0)] * 3)),
    "must be finite numbers": lambda gltf: first(gltf, "nodes").update(scale=[1e17, 1, 1]),
    r"\$.nodes\[0\].translation": lambda gltf: first(gltf, "nodes").update(translation=[1, 2]),
    "'gone.png', which is missing": lambda gltf: with_texture(gltf, uri="gone.png"),
    "image 0 is damaged": lambda gltf: with_texture(gltf, uri="data:image/png;base64,AAAA"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_with_its_file(gltf, load, cause):
    gltf.node(mesh=gltf.mesh())
    FAULTS[cause](gltf)
    with pytest.raises(InputError, match=rf"scene\.glb: .*{cause}"):
        load()


def test_other_encodings_and_broken_downloads_are_named(gltf, tmp_path):
    gltf.node(mesh=gltf.mesh())
    path = tmp_path / "scene.gltf"
    for content, cause in (
        (gltf.text().encode("utf-16"), "UTF-16"),
        (gltf.glb()[:-9], "cut short"),
        (b"", "not valid"),
    ):
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            load_gltf(path)


def many_triangles(gltf):
    gltf.node(mesh=gltf.mesh(gltf.add("accessors", componentType=5126, type="VEC3", count=1 << 40)))


def many_instances(gltf):
    places = gltf.add("accessors", componentType=5126, type="VEC3", count=1 << 30)
    gltf.node(mesh=gltf.mesh(), extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}})


def much_terrain(gltf):
    mesh = gltf.mesh(gltf.add("accessors", componentType=5126, type="VEC3", count=3 << 20))
    for _ in range(1000):
        gltf.node(mesh=mesh, extras={"envlight": "terrain"})


def many_vertices_from_few_triangles(gltf):
    for _ in range(20):
        gltf.node(mesh=gltf.mesh(gltf.add("accessors", componentType=5126, type="VEC3", count=3 << 20)))


def deep_nodes(gltf):
    for index in range(5000):
        gltf.node(root=False, children=[index + 1])
    gltf.node(root=False)


def deep_json(gltf):
    gltf.node(extras="DEEP")


def huge_image(gltf, side_px=9000):
    start = len(gltf.binary)
    with_texture(gltf, pixels=[[(0, 0, 0)]])
    header = b"IHDR" + struct.pack(">IIBBBBB", side_px, side_px, 8, 2, 0, 0, 0)
    gltf.binary[start + 12 : start + 33] = header + struct.pack(">I", zlib.crc32(header))


def many_large_images(gltf):
    for _ in range(9):
        huge_image(gltf, 8192)


UNDER_CAPS = """
import json, resource, sys
from envlight import InputError, load_gltf
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
for path in sys.argv[1:]:
    try:
        load_gltf(path)
    except InputError as error:
        print(json.dumps(error.cause))
"""


def test_outsized_files_are_refused_under_caps_on_memory_and_time(gltf, tmp_path):
    causes = {
        many_triangles: "triangles",
        many_instances: "objects",
        much_terrain: "triangles",
        many_vertices_from_few_triangles: "vertices",
        deep_nodes: "depth of nodes",
        deep_json: "nested too deeply",
        huge_image: "side of image",
        many_large_images: "bytes of images",
    }
    paths = [tmp_path / f"{build.__name__}.gltf" for build in causes]
    for build, path in zip(causes, paths, strict=True):
        build(gltf := type(gltf)())
        path.write_text(gltf.text().replace('"DEEP"', "[" * 1_000_000 + "]" * 1_000_000))
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.check_output([sys.executable, "-c", UNDER_CAPS, *paths], text=True, env=environment)
    for line, cause in zip(output.splitlines(), causes.values(), strict=True):
        assert cause in json.loads(line)
