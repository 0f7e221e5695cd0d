"""Models and maps, built field by field from the formats' descriptions."""

import struct

import mpq
import numpy as np

import envlight

NONE, LINEAR, HERMITE, BEZIER = range(4)
OMNI, DIRECTIONAL, AMBIENT = range(3)
STOCK = "Environment\\DNC\\DNC{0}\\DNC{0}{1}\\DNC{0}{1}.mdl"


def floats(*values):
    flat = np.hstack(values).tolist()
    return struct.pack(f"<{len(flat)}f", *flat)


def sized(body):
    return struct.pack("<I", len(body) + 4) + body


def chunk(tag, body):
    return tag + struct.pack("<I", len(body)) + body


def track(tag, kind, keys, global_id=-1):
    """A key is a frame, a value, and for the last two kinds the in-tangent and the out-tangent."""
    body = b"".join(struct.pack("<i", frame) + floats(*values) for frame, *values in keys)
    return tag + struct.pack("<IIi", len(keys), kind, global_id) + body


def node(object_id=0, parent=-1, tracks=b"", name=b"Sun"):
    return sized(struct.pack("<80siiI", name, object_id, parent, 0x200) + tracks)


def light(own=None, tracks=b"", *, kind=DIRECTIONAL, color=(1, 1, 1), intensity=1, ambient=(1, 1, 1), level=0, size=44):
    shadow_flag = struct.pack("<I", 1) if size >= 60 else b""
    fields = struct.pack("<I", kind) + shadow_flag + floats(80, 200, color, intensity, ambient, level)
    return sized((own or node()) + fields + floats(0.4) * ((size - len(fields)) // 4) + tracks)


def mdx(*lights, version=800, sequences=((0, 1000),), durations=(), pivots=(), more=b""):
    chunks = [
        chunk(b"VERS", struct.pack("<I", version)),
        chunk(b"MODL", bytes(372)),
        chunk(b"SEQS", b"".join(struct.pack("<80sII44x", b"Stand", *interval) for interval in sequences)),
        chunk(b"GLBS", struct.pack(f"<{len(durations)}I", *durations)),
        chunk(b"LITE", b"".join(lights)),
        chunk(b"PIVT", floats(*pivots) if pivots else b""),
    ]
    return b"MDLX" + b"".join(chunks) + more


def mdl(entries, more=""):
    return (
        "// A comment with a { brace\nVersion {\n\tFormatVersion 800,\n}\n"
        'Sequences 1 {\n\tAnim "Stand" {\n\t\tInterval { 0, 1000 },\n\t}\n}\n'
        f'Light "Sun" {{\n\tDirectional,\n\t{entries}\n}}\n{more}'
    )


def w3i(version=25, tileset=b"L", *, light_letter=b"\0", fog=None, weather=bytes(4), tint=None, name=b"A map"):
    """`fog` is the style, start, end, density and the bytes R, G, B."""
    texts = b"one\0two\0three\0"
    data = struct.pack("<i", version) + (struct.pack("<2i", 7, 6059) if version >= 18 else b"")
    data += (struct.pack("<4i", 1, 31, 1, 1) if version >= 27 else b"") + name + b"\0" + texts
    data += (bytes(24) if version == 8 else b"") + floats(*range(8)) + (bytes(16) if version >= 15 else b"")
    data += struct.pack("<2i", 2, 2) + (bytes(4) if version == 8 else b"")
    data += struct.pack("<I", 0x2000 * bool(fog) + 0x10000 * bool(tint)) + tileset
    if version < 23:
        return data
    data += struct.pack("<i", -1) + (b"race" if version >= 39 else b"") + b"\0" + texts + bytes(4) + b"\0" + texts
    style, start, end, density, red, green, blue = fog or (0, 3000, 5000, 0.5, 0, 0, 0)
    data += struct.pack("<i3f4B", style, start, end, density, blue, green, red, 255)
    data += (b"\x7f" * 24 if version >= 39 else b"") + (weather if version >= 25 else b"")
    return data + b"Default\0" + light_letter + bytes([*(tint or (9, 9, 9))[::-1], 255])


def w3e(raw=None, *, layer=2, kind=0, ramp=0, blight=0, wet=0, water=8192, version=11, tileset=b"L", ids=b"LgrsLdrt"):
    """Grids are [y, x] from the south-west. The terrain is centred on the origin."""
    raw = np.full((9, 9), 8192) if raw is None else np.asarray(raw)
    ground, bits = ("u1", 4) if version == 11 else ("<u2", 6)
    points = np.zeros(raw.shape, [("raw", "<u2"), ("water", "<u2"), ("ground", ground), ("_", "u1"), ("layer", "u1")])
    points["raw"], points["water"], points["layer"] = raw, np.add(water, 0x4000), np.add(layer, 0xF0)
    points["ground"] = kind + (ramp + 2 * np.asarray(blight) + 4 * np.asarray(wet)) * 2**bits
    rows, columns = raw.shape
    header = b"W3E!" + struct.pack("<ici", version, tileset, 0) + struct.pack("<i", len(ids) // 4) + ids
    size = struct.pack("<2i2f", columns, rows, -64 * (columns - 1), -64 * (rows - 1))
    return header + struct.pack("<i", 1) + b"CLdi" + size + points.tobytes()


def set_models(terrain, unit):
    return f'SetDayNightModels("{terrain}", "{unit}")'.replace("\\", "\\\\")


def stock_call(family):
    return set_models(STOCK.format(family, "Terrain"), STOCK.format(family, "Unit"))


def jass(*calls):
    body = "".join(f"    call {call}\n" for call in calls)
    return f"function main takes nothing returns nothing\n{body}endfunction\n".encode()


def members(**changes):
    """Of a small map. `j=None` leaves out war3map.j."""
    usual = {"w3e": w3e(), "w3i": w3i(), "j": jass(stock_call("Lordaeron"))} | changes
    return {f"war3map.{suffix}": data for suffix, data in usual.items() if data is not None}


def write_folder(path, files):
    for name, data in files.items():
        file = path / name.replace("\\", "/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    return path


def write_mpq(path, files, options=None, **settings):
    with mpq.Writer(str(path), max_files=16, **settings) as writer:
        for name, data in files.items():
            writer.add(name, data, options or mpq.FileCreateOptions.compressed(2, 2))
    return path


def opened(folder, data, name="model.mdx", /, **options):
    """The source for a file with this content."""
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return envlight.Stage(path, options).source


def opened_map(folder, files, **options):
    return envlight.Stage(write_folder(folder / "map.w3x", files), options).source


def at(source, phase=0.5, elapsed_s=0.0):
    return source.evaluate(envlight.Conditions(phase, elapsed_s=elapsed_s))


def sun(source, phase=0.5, elapsed_s=0.0):
    return at(source, phase, elapsed_s).terrain_light
