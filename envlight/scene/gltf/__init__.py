"""glTF 2.0 and GLB files as scenes."""

from .loader import load_gltf
