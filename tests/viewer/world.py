"""A small day and a small scene, whose colours are known."""

from tests.gltf.building import Gltf, box, doorway_at_x

EYE = ("--eye=0,-8,3", "--target=0,0,0", "--fov=60", "--look=classic")


def day(noon="#336699"):
    """Ambient light alone, so that white ground has just that colour."""
    keys = (("noon", "12:00", noon), ("night", "00:00", "#202020"))
    tables = (
        f'[profiles.{name}]\nat = ["{at}"]\nkey = {{ intensity = 0 }}\nambient = "{rgb}"\n' for name, at, rgb in keys
    )
    return "version = 1\n" + "".join(tables)


def yard(ground=(1, 1, 1)):
    """Ground at z = 0, and a sealed room from x = 10 to 16 with a lamp, whose door faces west."""
    gltf = Gltf()
    material = gltf.add("materials", pbrMetallicRoughness={"baseColorFactor": [*ground, 1]})
    gltf.node(mesh=gltf.mesh(box((-30, -1, -30), (30, 0, 30)), material=material), extras={"envlight": "terrain"})
    room = box((10, 0.01, -3), (16, 3, 3), inward=True)
    gltf.node(mesh=gltf.mesh(room), name="vault", extras={"envlight": "sealed-cell"})
    gltf.node(mesh=gltf.mesh(doorway_at_x(10)), extras={"envlight": "portal"})
    gltf.light({"translation": [13, 2, 0], "name": "brazier"}, intensity=400)
    return gltf
