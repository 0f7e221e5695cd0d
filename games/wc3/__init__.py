"""Warcraft III: day/night models, and the maps that they light."""

from .entry import Wc3Hook

hook = Wc3Hook()
