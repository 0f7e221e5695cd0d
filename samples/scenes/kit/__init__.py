"""A small modelling kit. Lengths are in metres, and so are UVs until a `Builder` lays the textures on."""

from . import props, textures
from .builder import Builder
from .shapes import (
    Box,
    beam,
    blob,
    box,
    gable,
    gabled_roof,
    lathe,
    opening,
    planes_of,
    polygon,
    quad,
    turned_round,
    wall,
)
from .trees import broadleaf, conifer
