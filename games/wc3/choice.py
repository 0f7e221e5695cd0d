"""The model that fills one of the two samples."""

from typing import Any

from envlight.contract import BLACK, UP, EnvironLight

from .library import Found
from .models.animation import AnimatedLight

_DARKNESS = EnvironLight.directional(UP, BLACK, 0.0, BLACK, 0.0)


class Choice:
    """`found` is None where a map asks for no model. `missing` is the path of one that it only stands in for."""

    def __init__(self, found: Found | None, reason: str, missing: str | None = None) -> None:
        self.model = model = found.model if found else None
        self.family = found.family if found else None
        self.reason, self.missing = reason, missing
        self.light = AnimatedLight(model, model.lights[0]) if model and model.lights and model.sequences else None

    @property
    def why_dark(self) -> str:
        if self.model is None:
            return "the model's path is empty"
        return "the model has no sequence" if self.model.lights else "the model has no light"

    def sample(self, phase: float, elapsed_s: float) -> EnvironLight:
        return self.light.sample(phase, elapsed_s) if self.light else _DARKNESS

    def describe(self) -> dict[str, Any]:
        if (model := self.model) is None:
            return {"model": None, "chosen_by": self.reason}
        return {
            "model": model.where,
            "chosen_by": self.reason,
            "format": model.format,
            "version": model.version,
            "sequence": model.sequences[0]._asdict() if model.sequences else None,
            "lights": [
                {
                    "name": light.name,
                    "type": light.type.name.lower(),
                    "parent": parents[0].name if parents else None,
                    "tracks": {
                        str(channel): f"{track.interpolation.name}, keys: {len(track.keys)}"
                        for channel, track in light.tracks.items()
                    },
                }
                for light, *parents in model.lights
            ],
        }

    def explain(self, phase: float, elapsed_s: float) -> dict[str, Any]:
        values = self.light.explain(phase, elapsed_s) if self.light else {"dark": self.why_dark}
        return {"model": self.model and self.model.where, "chosen_by": self.reason, **values}
