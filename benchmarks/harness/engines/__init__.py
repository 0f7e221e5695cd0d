"""The renderers that are compared, a module each, so that a process imports only the one that it runs."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np


class Engine(ABC):
    """It is made from a `Workload`."""

    adapter: str

    @abstractmethod
    def draw(self, view: int) -> Any:
        """Move what moves, draw one frame of the lap, and read its pixels back in the engine's own format."""

    def picture(self, pixels: Any) -> np.ndarray | None:
        """What `draw` returned, as uint8 RGB, if it is a picture. This is not timed."""
        return np.asarray(pixels)[..., :3]
