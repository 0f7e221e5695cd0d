"""Colours in place of the game's textures. They are our own, chosen from the names of the ground types."""

from typing import NamedTuple

from envlight.contract import RGB


class _Tileset(NamedTuple):
    """As 0xRRGGBB."""

    dirt: int
    grass: int
    rock: int
    paving: int
    water: int
    cliff_grounds: tuple[str, str] = ("grs", "drt")
    """What the ids c?c1 and c?c2 look like."""


_LORDAERON = _Tileset(0x8A6A42, 0x4C7A2C, 0x7C7668, 0x8C8678, 0x2A6490)
_CITY = _Tileset(0x84684A, 0x427432, 0x807C78, 0x9A9284, 0x2C6C9C, ("sqd", "drt"))
_TILESETS = {
    "L": _LORDAERON,
    "F": _Tileset(0x86603A, 0x8A7C2C, 0x7A6E5C, 0x8C8270, 0x34607C),
    "W": _Tileset(0x6E604E, 0x5A7250, 0x70747A, 0x84868A, 0x3A6684, ("snw", "grs")),
    "B": _Tileset(0xA8743E, 0x94883A, 0x9A6240, 0xA88C64, 0x34788C, ("grr", "dsr")),
    "A": _Tileset(0x5E5034, 0x2C6434, 0x5C6A60, 0x6C7868, 0x1E6470),
    "C": _Tileset(0x4C4438, 0x44583A, 0x50505A, 0x5C5C60, 0x3C8A34),
    "N": _Tileset(0x5A5A58, 0x4A6458, 0x5E6874, 0x747C84, 0x285878, ("snw", "drt")),
    "Y": _CITY,
    "X": _CITY._replace(paving=0x948C9C),
    "J": _Tileset(0x6C5C48, 0x586434, 0x6E6870, 0x7C7480, 0x3A6070, ("sqd", "drt")),
    "V": _Tileset(0x94744A, 0x588434, 0x827A6C, 0x948C7C, 0x2E6C94, ("grt", "drt")),
    "Q": _Tileset(0x8E683E, 0x94802E, 0x7E7260, 0x928672, 0x36647E, ("grt", "drt")),
    "D": _Tileset(0x5C4232, 0x686260, 0x54403A, 0x6E5E50, 0x344C48, ("sqd", "drt")),
    "G": _Tileset(0x46463E, 0x60666A, 0x3E4A50, 0x586060, 0x205460, ("sqd", "drt")),
    "Z": _Tileset(0x9A845A, 0x3E7C38, 0x788068, 0x8C9474, 0x1E8C98, ("bkl", "drt")),
    "I": _Tileset(0x4A5660, 0x4A6458, 0x587890, 0x3C4858, 0x245478, ("snw", "rbk")),
    "O": _Tileset(0x984E2E, 0x7C6C34, 0x6E3C2C, 0xA26A48, 0x140A14, ("aby", "smb")),
    "K": _Tileset(0x7E442E, 0x7C6C34, 0x54342E, 0x5E4440, 0x58201C, ("drt", "dkt")),
}
_SNOW, _SAND, _DARK = 0xE2EAF0, 0xD0B47C, 0x28262A
BLIGHT = "?bli"
"""Not one of the game's ids: blight is a flag on the ground."""
_FIXED = {
    "snw": _SNOW,
    "snr": 0xB4BEC8,
    "sng": 0xB0C2B4,
    "ice": 0x9CC8DC,
    "dki": 0x4C7898,
    "san": _SAND,
    "dsr": _SAND,
    "dsd": 0xB89058,
    "crp": 0x9C8C3C,
    "pos": 0x5C8A24,
    "blm": 0x3C3C46,
    "wmb": 0xCCC8C0,
    "rds": 0x84483A,
    "dkr": 0x38363A,
    "dkt": 0x382C2E,
    "bsq": 0x2A303C,
    "aby": _DARK,
    "bli": 0x42364A,
    "Dlav": 0xE8661A,
    "Dlvc": 0x7A3420,
    "Glav": 0x70B4C8,
    "Glvc": 0x4A7488,
}
# The rest are a shade of one of their tileset's colours.
_SHADES = {
    "grass": {
        "grs": 1.0,
        "gsb": 1.0,
        "grr": 1.0,
        "grd": 0.76,
        "grt": 0.82,
        "hdg": 0.8,
        "vin": 0.68,
        "lvd": 0.86,
        "lvg": 0.8,
    },
    "dirt": {"drt": 1.0, "dro": 0.84, "drd": 0.8, "drh": 0.84, "drr": 0.86, "dtr": 0.86, "smb": 0.8, "fsl": 1.15},
    "rock": {"rok": 1.0, "rck": 1.0, "flr": 1.0, "fst": 1.15},
    "paving": {"sqd": 1.0, "sqt": 1.0, "btl": 0.84, "rtl": 1.1, "til": 1.1, "cbp": 0.88, "stp": 1.0, "brk": 0.9}
    | {"bks": 0.88, "bkl": 1.0, "lgb": 1.1, "bkb": 0.8, "rbk": 1.15, "tbk": 1.3},
}


def ground_color(ground_id: str) -> RGB:
    """An id is a tileset's letter and three more for the type. An unknown one is that tileset's dirt."""
    letter, kind = ground_id[0], ground_id[1:]
    if letter == "c":
        letter = kind[0]
        kind = _tileset(letter).cliff_grounds[kind[2] != "1"]
    if fixed := _FIXED.get(letter + kind) or _FIXED.get(kind):
        return _rgb(fixed)
    colors = _tileset(letter)
    if kind == "drg":
        (r, g, b), (red, green, blue) = _rgb(colors.dirt, 0.5), _rgb(colors.grass, 0.5)
        return (r + red, g + green, b + blue)
    base = next((base for base, kinds in _SHADES.items() if kind in kinds), "dirt")
    return _rgb(getattr(colors, base), _SHADES[base].get(kind, 1.0))


def cliff_color(tileset: str) -> RGB:
    return _rgb(_tileset(tileset).rock, 1.1)


def water_color(tileset: str, tint: RGB) -> RGB:
    red, green, blue = _rgb(_tileset(tileset).water)
    return (red * tint[0], green * tint[1], blue * tint[2])


def _tileset(letter: str) -> _Tileset:
    return _TILESETS.get(letter, _LORDAERON)


def _rgb(packed: int, shade: float = 1.0) -> RGB:
    return ((packed >> 16) * shade / 255, (packed >> 8 & 255) * shade / 255, (packed & 255) * shade / 255)
