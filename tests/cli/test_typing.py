"""What people type."""

from pathlib import Path

import pytest

from envlight.cli.app import app

COMMANDS = "view render timelapse plot info eval probe check diff bench init export games doctor".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("6:30", 6.5), ("06:30:00", 6.5), ("24:00", 0), ("0:00", 0), ("6:30 PM", 18.5), ("12:00am", 0)],
)
def test_times(run, typed, hours):
    assert run("eval", "toy:meadow", "--time", typed, "--format", "json").json[0]["phase"] == hours / 24


@pytest.mark.parametrize(
    "words", [["--at", "-1,2,-3"], ["--at=-1,2,-3"], ["--at", "(-1, 2, -3.0)"], ["--at", "-1 2 -3"]]
)
def test_negative_coordinates(run, words):
    assert run("eval", "TOY:Meadow", *words, "--format", "json").json[0]["explain"]["position"] == [-1, 2, -3]


def test_a_phase_outside_the_day_wraps_with_a_warning(run):
    result = run("eval", "toy:meadow", "--phase", "-0.25", "--format", "json")
    assert (result.json[0]["phase"], "taken as 0.75" in result.err) == (0.75, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rendr village", "render"),
        ("eval toy:medow", "did you mean 'meadow'"),
        ("eval vilage", "did you mean 'village'"),
        ("eval gone.mdx", "gone.mdx: no such file"),
        ("eval", "SOURCE is missing"),
        ("render toy:meadow", "--output FILE is missing"),
        ("eval toy:meadow --tiem 6:00", "--time"),
        ("eval toy:meadow -O shfit=1", "did you mean 'shift'"),
        ("eval toy:meadow --shelter seeled", "did you mean 'sealed'"),
        ("eval toy:meadow --format xml", "json"),
        ("eval toy:meadow --time 25:00", "00:00 to 24:00"),
        ("eval toy:meadow --time 6.30", "HH:MM"),
        ("eval toy:meadow --phase 6:30", "--time 6:30"),
        ("eval toy:meadow --phase nan", "finite"),
        ("eval toy:meadow --at 1,2", "three numbers"),
        ("eval toy:meadow --at 1e30,0,0", "within"),
        ("eval toy:meadow --day 99999999999", "within"),
        ("eval toy:meadow --steps 0", "from 1 to"),
        ("eval toy:meadow --steps 2.5", "whole number"),
        ("eval toy:meadow --steps 4 --time 6:00", "either"),
        ("games tyo", "toy"),
        ("diff toy:meadow toy:meadow --tolerance -1", "0 or more"),
        ("diff toy:meadow toy:meadow --tolerance 1/0", "zero"),
        ("render toy:meadow", "--output"),
        ("render toy:meadow -o a", ".png"),
        ("render toy:meadow -o gone/a.png", "no folder gone"),
        ("render toy:meadow -o a.png --size 1280", "1280x720"),
        ("render toy:meadow -o a.png --size 0x9", "from 1 to"),
        ("render toy:meadow -o a.png --look morden", "did you mean 'modern'"),
        ("render toy:meadow -o a.png --show heet", "did you mean 'heat'"),
        ("render toy:meadow -o a.png --scene hubb", "did you mean 'hub'"),
        ("render toy:meadow -o a.png --eye 1,1,1 --target 1,1,1", "same point"),
        ("render toy:meadow -o a.png --fov 0", "field of view"),
        ("probe toy:meadow", "one of --at"),
        ("probe toy:meadow --at 0,0,0 --pixel 1,1", "one of --at"),
        ("probe toy:meadow --at 0,0,0 --normal 0,0,0", "direction"),
        ("probe toy:meadow --pixel 1280,0", "1280x720"),
        ("bench toy:meadow --frames 0", "from 1 to"),
        ("timelapse toy:meadow -o a.avi", ".mp4"),
        ("timelapse toy:meadow -o a.mp4 --size 65x36", "66x36"),
        ("timelapse toy:meadow -o a.gif --fps 60", "at most 50"),
        ("timelapse toy:meadow -o a.gif --frames 10 --last 10", "from 0 to 9"),
        ("timelapse toy:meadow -o a.gif --start 18", "HH:MM"),
        ("plot toy:meadow -o a.txt", ".svg"),
    ],
)
def test_a_slip_gets_one_message_with_the_way_out(run, line, words):
    run(*line.split()).refused(words)
    assert not list(Path().iterdir())


def test_every_command_has_help_and_a_place_in_the_manual(run):
    assert sorted(name for name in app if not name.startswith("-")) == sorted(COMMANDS)
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()
    for command in COMMANDS:
        result = run(command, "--help")
        assert (result.status, f"Usage: envlight {command}" in result.out) == (0, True)
        assert f"## {command}\n" in manual
