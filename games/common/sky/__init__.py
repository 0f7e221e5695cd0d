"""A generated sky, for games whose own sky art we do not have. Importing this loads no numpy."""

from .catalogue import SkyMesh, sky_meshes
from .gradient import gradient_from
from .layers import body_layer, cloud_layer, glow_layer, lightning_layer, rain_layer, star_layer, storm_layer
from .motion import aim, lightning_level, turn
