"""Gathering a day's samples and thumbnails, and saving its page."""

import warnings
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import envlight
from envlight.contract import Conditions, Shelter, Vec3
from envlight.hooks import Stage
from envlight.render.settings import Settings
from envlight.support.errors import DeviceError, MissingExtraError
from envlight.support.files import refuse_overwriting, replacing
from envlight.support.progress import track
from envlight.support.text import printable

from ..evaluating import day_phases, evaluate_day
from ..outputs import output_path
from .series import DaySeries

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from envlight.render.image import Image
    from envlight.scene import Camera

_SUFFIXES = (".png", ".jpg", ".svg", ".pdf")
_STEPS = 720
# Each is in the middle of the four hours that it spans on the page.
_THUMBNAIL_HOURS = (2, 6, 10, 14, 18, 22)
_THUMBNAIL_PX = (512, 416)
_TITLE_CHARACTERS = 64


def plot(
    stage: Stage,
    output: str | PathLike[str] | None = None,
    camera: Camera | None = None,
    *,
    player: Vec3 | None = None,
    day: int = 0,
    thumbnails: bool = True,
    settings: Settings | None = None,
) -> Figure:
    """The outdoor day at the camera's place, as a matplotlib figure, which is also saved if there is an `output`."""
    try:
        from . import layout
    except ImportError as error:
        raise MissingExtraError("plot", "plot") from error
    path = None if output is None else output_path(output, _SUFFIXES)
    under, pictures = Conditions(day=day), {}
    if thumbnails or camera:
        under = replace(stage.conditions(0.0, camera or stage.scene.default_camera, day=day), shelter=Shelter.OUTDOOR)
    if path:
        refuse_overwriting(path, stage.files)
    if thumbnails:
        pictures = _thumbnails(stage, settings, camera, player, day)
    series = DaySeries([sample.environment for sample in evaluate_day(stage, day_phases(_STEPS), under)])
    with layout.styled(), warnings.catch_warnings():
        # A name in a script that the font lacks is drawn as boxes, which says as much.
        warnings.filterwarnings("ignore", "Glyph")
        figure = layout.page(*_headings(stage, series), series, pictures)
        if path:
            with replacing(path) as scratch:
                figure.savefig(scratch)
    return figure


def _thumbnails(
    stage: Stage, settings: Settings | None, camera: Camera | None, player: Vec3 | None, day: int
) -> dict[int, Image]:
    try:
        with envlight.Viewport(stage, settings or Settings(stage.source.look, full_detail=True)) as viewport:
            hours = track(_THUMBNAIL_HOURS, "Drawing")
            return {hour: viewport.render(hour / 24, camera, _THUMBNAIL_PX, player=player, day=day) for hour in hours}
    except DeviceError as error:
        raise DeviceError(f"{error}\nOr leave out the pictures, with --no-thumbnails") from error


def _headings(stage: Stage, series: DaySeries) -> tuple[str, str]:
    changed = [option for option in stage.hook.options if stage.options[option.name] not in (option.default, ())]
    facts = [stage.hook.title, f"a day lasts {_duration(stage.source.day_length_s)}"]
    for option in changed:
        values = stage.options[option.name] if option.repeats else [stage.options[option.name]]
        facts += [f"{option.name}={each.name if isinstance(each, Path) else option.spell(each)}" for each in values]
    if not any(sample.terrain_light.valid for sample in series.raw):
        facts.insert(1, "no valid light, so the fixed sun stands in")
    title, subtitle = printable(Path(stage.name).name or stage.name), printable("  ·  ".join(facts))
    return _shortened(title, _TITLE_CHARACTERS), _shortened(subtitle, 2 * _TITLE_CHARACTERS)


def _duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    parts = zip((*divmod(minutes, 60), seconds), ("h", "min", "s"), strict=True)
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "under a second"


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
