"""What this installation can do, and the fix for what it cannot."""

import os
import platform
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from importlib import metadata

import envlight
from envlight.hooks import broken_plugins, installed_hooks
from envlight.support.errors import DeviceError, MissingExtraError

from .catalogue import list_samples

_REQUIREMENT = re.compile(r"""(?P<name>[\w.-]+)(?:.*extra == ["'](?P<extra>[\w-]+)["'])?""")


class Health(StrEnum):
    OK = "ok"
    MISSING = "missing"
    """Optional, and absent."""
    BROKEN = "broken"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    area: str
    name: str
    health: Health
    detail: str
    fix: str = ""


def doctor() -> list[Diagnosis]:
    """Adapters, the display, versions, extras, hooks and samples."""
    return [*_adapters(), _display(), *_versions(), *_extras(), *_plugins()]


def _adapters() -> Iterator[Diagnosis]:
    try:
        used = envlight.open_device().adapter.summary
    except DeviceError as error:
        yield Diagnosis("graphics", "adapter", Health.BROKEN, "none, so nothing can be drawn", str(error))
        return
    yield Diagnosis("graphics", "adapter", Health.OK, used)
    for summary in envlight.list_adapters():
        if summary != used:
            yield Diagnosis("graphics", "other adapter", Health.OK, summary)


def _display() -> Diagnosis:
    if sys.platform in ("darwin", "win32"):
        return Diagnosis("graphics", "display", Health.OK, "the desktop")
    if name := os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return Diagnosis("graphics", "display", Health.OK, name)
    fix = "run `envlight view` on a desktop, or over ssh -X; no other command needs a display"
    return Diagnosis("graphics", "display", Health.MISSING, "neither DISPLAY nor WAYLAND_DISPLAY is set", fix)


def _versions() -> Iterator[Diagnosis]:
    yield Diagnosis("versions", "envlight", Health.OK, metadata.version("envlight"))
    yield Diagnosis("versions", "python", Health.OK, f"{platform.python_version()} on {platform.platform()}")
    for name in dict.fromkeys(_requirements()[None]):
        if version := _version_of(name):
            yield Diagnosis("versions", name, Health.OK, version)
        else:
            yield Diagnosis("versions", name, Health.BROKEN, "not installed", f"run pip install {name}")


def _extras() -> Iterator[Diagnosis]:
    for extra, names in _requirements().items():
        if extra is not None:
            versions = {name: _version_of(name) for name in names}
            detail = ", ".join(f"{name} {version or 'is not installed'}" for name, version in versions.items())
            if all(versions.values()):
                yield Diagnosis("extras", extra, Health.OK, detail)
            else:
                yield Diagnosis("extras", extra, Health.MISSING, detail, MissingExtraError.fix_for(extra))


def _plugins() -> Iterator[Diagnosis]:
    for hook in installed_hooks().values():
        yield Diagnosis("hooks", hook.name, Health.OK, hook.title)
    for sample in list_samples():
        yield Diagnosis("samples", sample["name"], Health.OK, sample["summary"])
    for name, cause in broken_plugins().items():
        yield Diagnosis("plug-ins", name, Health.BROKEN, cause, "update or uninstall the package that supplies it")


def _requirements() -> dict[str | None, list[str]]:
    """The libraries of each extra, and under None those that are always needed."""
    by_extra: dict[str | None, list[str]] = {}
    for found in filter(None, map(_REQUIREMENT.match, metadata.requires("envlight") or ())):
        if found["name"] != "envlight":
            by_extra.setdefault(found["extra"], []).append(found["name"])
    return by_extra


def _version_of(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None
