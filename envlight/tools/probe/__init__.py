"""Why a place is as bright as it is. It asks the same light plan as the renderer does, and needs no adapter."""

from .cell import CellLight, CellReport, probe_cell
from .point import Probe, probe_pixel, probe_point
from .rejections import Rejection
from .terms import Term
