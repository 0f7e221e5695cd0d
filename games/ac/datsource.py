"""The game's own files as a source. Opening reads the Region alone."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from envlight.contract import Conditions, EnvironLight, SkyLayer
from envlight.hooks import Finding, Options
from envlight.support.errors import InputError

from ..common.sky import SkyMesh, sky_meshes
from .dat.container import Dat, DataSet
from .dat.region import REGION, REGION_ID
from .day import DayGroup
from .install import CELL_NAME, PORTAL_NAME, find_dat
from .sky import Pose
from .source import AcSource
from .world.missing import Missing
from .world.survey import default_landblock, list_landblocks

if TYPE_CHECKING:
    from envlight.scene import Mesh, Scene

_log = logging.getLogger("envlight")
_NAMES = {DataSet.PORTAL: PORTAL_NAME, DataSet.CELL: CELL_NAME}


class DatSource(AcSource):
    def __init__(self, path: Path, options: Options) -> None:
        """`path` is the portal dat, the cell dat or their folder."""
        self._folder = path if path.is_dir() else path.parent
        with ExitStack() as opened:
            self._open_files = opened
            self._given = None if path.is_dir() else self._open(path)
            if self._given and self._given.data_set not in _NAMES:
                raise InputError(path, f"it holds neither a Region nor cells; open {PORTAL_NAME}")
            if (portal := self._dat_of(DataSet.PORTAL)) is None:
                raise InputError(path, f"the light and the models are in {PORTAL_NAME}, which is not in {self._folder}")
            if (region := REGION.read(portal, REGION_ID)) is None:
                raise InputError(portal.path, f"it has no Region 0x{REGION_ID:08X}, as the game's {PORTAL_NAME} has")
            self.portal, self.region = portal, region
            super().__init__(region.calendar, region.groups or [DayGroup("none", (), ())], options)
            self._open_files = opened.pop_all()
        self.files = list(dict.fromkeys(filter(None, [portal.path, self._path_of(DataSet.CELL)])))
        self._missing: dict[str, Missing] = {}
        """What each load has found, by what was loaded."""

    @cached_property
    def cell(self) -> Dat | None:
        """The cell dat. Light can be evaluated without it."""
        return self._dat_of(DataSet.CELL)

    def layer_of(self, pose: Pose, light: EnvironLight, conditions: Conditions) -> SkyLayer:
        return pose.as_layer(f"0x{pose.model:08X}", light, conditions.elapsed_s)

    def sky_meshes(self) -> Mapping[str, Mesh]:
        from .world.models import Models

        models = Models(self.portal)
        meshes = {f"0x{model:08X}": models.whole(model) for model in self._sky_models}
        self._warn_of(models.missing, "the sky")
        stormy = any(body.is_lightning for group in self.possible_groups.values() for body in group.objects)
        return {**meshes, **(sky_meshes(SkyMesh.LIGHTNING) if stormy else {})}

    def scene(self) -> Scene | None:
        place = self.options["landblock"]
        if self.cell is None and place is not None:
            raise InputError(self.portal.path, f"the landblocks are in {CELL_NAME}, which is not beside it")
        if self.cell is None or (place := default_landblock(self.cell) if place is None else place) is None:
            return None
        from .world.loader import Loader
        from .world.models import Models

        models = Models(self.portal)
        scene = Loader(self.cell, models, self.region, place).load(self.options["radius"])
        self._warn_of(models.missing, "the scene")
        return scene

    def describe(self) -> dict[str, Any]:
        files = {"portal_dat": str(self.portal.path), "cell_dat": self.cell and str(self.cell.path)}
        places = list_landblocks(self.cell) if self.cell else {}
        return {**files, "region": self.region.name, **super().describe(), **places}

    def findings(self) -> Sequence[Finding]:
        for where, load in (("the sky", self.sky_meshes), ("the scene", self.scene)):
            if where not in self._missing:
                load()
        lacking = (finding for where, missing in self._missing.items() for finding in missing.findings(where))
        return [*super().findings(), *lacking]

    def close(self) -> None:
        self._open_files.close()

    @property
    def _sky_models(self) -> list[int]:
        groups = self.possible_groups.values()
        models = {body.model for group in groups for body in group.objects if not body.is_lightning}
        models |= {entry.model for group in groups for key in group.keyframes for entry in key.replaces}
        return sorted(models - {0})

    def _warn_of(self, missing: Missing, where: str) -> None:
        self._missing[where] = missing
        for finding in missing.findings(where):
            _log.warning("%s: %s: %s", self.portal.path, where, finding.message)

    def _open(self, path: Path) -> Dat:
        dat = Dat(path)
        self._open_files.callback(dat.close)
        return dat

    def _path_of(self, data_set: DataSet) -> Path | None:
        given = self._given
        return given.path if given and given.data_set == data_set else find_dat(self._folder, _NAMES[data_set])

    def _dat_of(self, data_set: DataSet) -> Dat | None:
        if self._given and self._given.data_set == data_set:
            return self._given
        dat = self._open(path) if (path := self._path_of(data_set)) else None
        if dat and dat.data_set != data_set:
            raise InputError(dat.path, f"its header does not say that it is the {data_set.name.lower()} dat")
        return dat
