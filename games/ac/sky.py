"""Sky objects: where each stands at a moment, and the layer that draws it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from envlight.contract import ORIGIN, EnvironLight, Rotation, SkyLayer, scaled

from .day import DayGroup, Properties, Replace, SkyObject, Span, lerp

_WEATHER_OFFSET_M = (0.0, 0.0, -120.0)
_ABSENT = Replace(-1)

type _Ramp = tuple[float, float]
"""A value at the start and at the end of a span."""


class Pose(NamedTuple):
    """A sky object that is in its window."""

    number: int
    object: SkyObject
    model: int
    heading_deg: float
    arc_deg: float
    luminosity: float
    sun_scale: float
    transparency: float

    @property
    def rotation(self) -> Rotation:
        """Clockwise about the vertical by the heading, then along the arc: +X goes east, up and west."""
        heading, arc = math.radians(self.heading_deg), math.radians(self.arc_deg)
        cos_h, sin_h, cos, sin = math.cos(heading), math.sin(heading), math.cos(arc), math.sin(arc)
        return ((cos * cos_h, cos * sin_h, -sin), (-sin_h, cos_h, 0.0), (sin * cos_h, sin * sin_h, cos))

    def as_layer(self, mesh: str, light: EnvironLight, elapsed_s: float) -> SkyLayer:
        """Lit by `light`, the outdoor objects' own: that is what turns night clouds purple."""
        body = self.object
        weather = bool(body.properties & Properties.WEATHER)
        follows_height = weather and bool(body.properties & Properties.KEEPS_HEIGHT)
        return SkyLayer(
            mesh,
            self.rotation,
            _WEATHER_OFFSET_M if weather and not follows_height else ORIGIN,
            light.ambient_rgb,
            scaled(light.color, light.intensity * self.sun_scale),
            self.luminosity,
            1 - self.transparency,
            (body.scroll_u_per_s * elapsed_s % 1.0, body.scroll_v_per_s * elapsed_s % 1.0),
            follows_height,
            over_land=bool(body.properties & Properties.OVER_LAND),
        )


class _Course(NamedTuple):
    """What the keyframes make of one object through one span."""

    model: int = 0
    heading_deg: float = 0.0
    luminosity: _Ramp = (0.0, 0.0)
    sun_scale: _Ramp = (1.0, 1.0)
    transparency: _Ramp = (0.0, 0.0)


def poses_at(group: DayGroup, span: Span | None, phase: float) -> Iterator[Pose]:
    courses, weight = (_courses(group)[span.earlier], span.weight) if span else ({}, 0.0)
    untouched = _Course()
    for number, body in enumerate(group.objects):
        course = courses.get(number, untouched)
        always = body.begin == body.end
        # The window is strict, and does not wrap at midnight.
        if model := course.model or (body.model if always or body.begin < phase < body.end else 0):
            progress = 0.0 if always else (phase - body.begin) / (body.end - body.begin)
            yield Pose(
                number,
                body,
                model,
                course.heading_deg,
                lerp(body.begin_angle_deg, body.end_angle_deg, progress),
                lerp(*course.luminosity, weight),
                lerp(*course.sun_scale, weight),
                min(lerp(*course.transparency, weight), 1.0),
            )


@lru_cache(maxsize=64)
def _courses(group: DayGroup) -> list[dict[int, _Course]]:
    """For each span, by object. Where a keyframe sets nothing, an object keeps what it has had since midnight."""
    spans: list[dict[int, _Course]] = []
    for key, next_key in zip(group.keyframes, (*group.keyframes[1:], *group.keyframes[:1]), strict=True):
        courses = {
            number: _Course(0, 0.0, _held(old.luminosity), _held(old.sun_scale), _held(old.transparency))
            for number, old in (spans[-1].items() if spans else ())
        }
        later = {entry.object_index: entry for entry in reversed(next_key.replaces)}
        for a in key.replaces:
            if a.object_index < len(group.objects):
                old, b = courses.get(a.object_index, _Course()), later.get(a.object_index, _ABSENT)
                courses[a.object_index] = _Course(
                    a.model or old.model,
                    a.heading_deg or old.heading_deg,
                    _ramp(a.luminosity, b.luminosity) if min(a.luminosity, b.luminosity) > 0 else old.luminosity,
                    _ramp(a.max_bright, b.max_bright) if min(a.max_bright, b.max_bright) > 0 else old.sun_scale,
                    _ramp(a.transparent, b.transparent) if min(a.transparent, b.transparent) >= 0 else old.transparency,
                )
        spans.append(courses)
    return spans


def _ramp(start_percent: float, end_percent: float) -> _Ramp:
    return (start_percent / 100, end_percent / 100)


def _held(ramp: _Ramp) -> _Ramp:
    return (ramp[1], ramp[1])
