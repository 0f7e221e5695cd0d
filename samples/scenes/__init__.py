"""The generated scenes. Each is imported only when it is built."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from envlight import Sample, parse_time

if TYPE_CHECKING:
    from envlight import Scene


def _built_by(package: str) -> Callable[[], Scene]:
    return lambda: import_module(package, __name__).build()


village = Sample("Cottages among hills, with an inn to walk into", "ac:sunny", _built_by(".village_scene"))
hub = Sample("200 sealed rooms on two floors, lit by 463 fixtures", "ac:sunny", _built_by(".hub_scene"))
canal_town = Sample(
    "A town of lamps, windows and neon along a canal",
    "profiles:canal",
    _built_by(".canal_town_scene"),
    parse_time("18:30"),
)
