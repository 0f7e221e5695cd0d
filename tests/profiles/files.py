"""Profiles files for the tests."""

from pathlib import Path

from envlight import Stage

VERSION_1 = Path(__file__).with_name("version_1.toml")
NOON = 'version = 1\n[profiles.day]\nat = "12:00"\n'


def opened(folder, text, **options):
    path = folder / "day.toml"
    path.write_text(text, encoding="utf-8")
    return Stage(path, options)
