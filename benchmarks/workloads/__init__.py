"""Scenes with their cameras, light and motion: what every renderer is given to draw."""

from .workload import OUT, SIZE_PX, VIEWS, Workload
