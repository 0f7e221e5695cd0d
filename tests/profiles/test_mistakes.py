import math
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from envlight import InputError, Stage
from envlight.games.profiles import hook
from envlight.hooks.checker import sample_faults
from tests.profiles.files import NOON, VERSION_1, opened

SEEDED = settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize(
    ("line", "where", "fix"),
    [
        ('key.colour = "#fff"', "profiles.day.key.colour", "did you mean 'color'?"),
        ("Windows = 1", "profiles.day.Windows", "did you mean 'windows'?"),
        ("reflection = 1", "profiles.day.reflection", "did you mean 'reflections'?"),
        ("fog.zzz = 1", "profiles.day.fog.zzz", "choose from: color, start, end"),
        ("rain = 1", "profiles.day.rain", "top of the file"),
        ("[sun]\nrain = 1", "sun.rain", "top of the file"),
        ("[profile.night]", "profile", "did you mean 'profiles'?"),
        ("[sky]", "sky", "under a [profiles.NAME] line"),
        ('sky = "#fff"', "profiles.day.sky", "sky.zenith"),
        ("key.color = [255, 128, 0]", "profiles.day.key.color", '"#ff8000"'),
        ("key.color = [255.0, 128.0, 0.0]", "profiles.day.key.color", "1.0 is white"),
        ('key.color = "#ffcc8"', "profiles.day.key.color", '"#ffcc88"'),
        ("key.color = [1, 1]", "profiles.day.key.color", "triple"),
        ("key.color = [0.5, nan, 1]", "profiles.day.key.color", "outside"),
        ("key.direction = [0, 0, 0]", "profiles.day.key.direction", "[east, north, up]"),
        ('lamps = "0.5"', "profiles.day.lamps", "no quotes"),
        ("lamps = true", "profiles.day.lamps", "not a number"),
        ("exposure = inf", "profiles.day.exposure", "outside"),
        ("sky.stars = 80", "profiles.day.sky.stars", "write 0.8"),
        ('[profiles.b]\nat = "25:00"', "profiles.b.at", "HH:MM"),
        ("[profiles.b]\nat = 18.5", "profiles.b.at", '"HH:MM"'),
        ('[profiles.b]\nat = "12:00"', "profiles.b.at", "also the time of 'day'"),
        ('[profiles.b]\nlike = "dya"', "profiles.b.like", "did you mean 'day'?"),
        ('like = "b"\n[profiles.b]', "profiles.day.like", "above"),
        ('[sun]\nrise = "0:00"\nset = "24:00"', "sun.set", "another time"),
        ("key.color = #ffcc88", "line 4, 'key.color = #ffcc88'", "in quotes"),
        ("[profiles.b]\nat = 6:30", "line 5, 'at = 6:30'", '"18:30"'),
        ("lamps = 0,5", "line 4, 'lamps = 0,5'", "with a point"),
        ("lamps = .5", "line 4, 'lamps = .5'", "0 before the point"),
        ("lamps: 1", "line 4, 'lamps: 1'", "equals sign"),
        ("key.color = (1, 1, 1)", "line 4, 'key.color = (1, 1, 1)'", "square brackets"),
        ("like = \u201cday\u201d", "line 4, 'like = \u201cday\u201d'", "straight quotes"),
        ("lamps = 1\nlamps = 2", "line 5, 'lamps = 2'", "twice"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_a_fix(tmp_path, line, where, fix):
    with pytest.raises(InputError) as caught:
        opened(tmp_path, f"{NOON}{line}\n")
    assert str(caught.value).startswith(f"{tmp_path / 'day.toml'}: {where}: ")
    assert fix in caught.value.cause


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NOON.replace("version = 1", ""), "version: it is missing; put version = 1 on the first line"),
        (NOON.replace("= 1", "= 2"), "version: 2 is newer than this envlight reads"),
        (NOON.replace("= 1", '= "1"'), "version: '1' is not a format version"),
        ("version = 1", "add [profiles.day]"),
        ('version = 1\n[[profiles]]\nat = "12:00"', "add [profiles.day]"),
        ('version = 1\n[profiles]\nat = "12:00"', "put its keys under [profiles.NAME]"),
        ("version = 1\n[profiles.day]", "profiles.day.at: no profile has a time"),
        ('fog_mode = "lineal"\n' + NOON, "fog_mode: unknown mode 'lineal'; did you mean 'linear'?"),
        (NOON + "lamps = " + "[" * 100_000, "nested far too deeply"),
        (NOON + "a." * 400_000 + "a = 1", "nested far too deeply"),
        (NOON + "lamps = " + "9" * 100_000, "too many digits"),
        (NOON + "lamps = 0x" + "f" * 100_000, "profiles.day.lamps"),
        (NOON + "#" * 2**20, "outside the limit of 1,048,576"),
        (NOON + "".join(f"[profiles.p{n}]\n" for n in range(5000)), "profiles: 5,001 is outside the limit"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_file_that_cannot_be_a_day_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        opened(tmp_path, text)
    assert len(caught.value.cause) < 300


def test_names_reach_messages_as_plain_text(tmp_path):
    with pytest.raises(InputError) as caught:
        opened(tmp_path, NOON + '[profiles."\\u001b[2J"]\n"\\u0007" = 1')
    assert caught.value.cause.isprintable()


@pytest.mark.parametrize("name", ["Day.TOML", "mein Tag \u00fc.toml", "day.toml.txt"])
@pytest.mark.parametrize(("mark", "line_end"), [("\ufeff", "\r\n"), ("", "\r"), ("", " \n\n")])
def test_files_as_people_save_them(tmp_path, name, mark, line_end):
    path = tmp_path / name
    path.write_bytes((mark + VERSION_1.read_text().replace("\n", line_end)).encode())
    assert Stage(path).evaluate("17:00") == Stage(VERSION_1).evaluate("17:00")


def test_utf_16_is_named_as_the_cause(tmp_path):
    (path := tmp_path / "day.toml").write_text(NOON, encoding="utf-16")
    with pytest.raises(InputError, match="save it as UTF-8"):
        Stage(path)


def opens_soundly_or_is_refused(folder, text):
    try:
        stage = opened(folder, text)
    except InputError as error:
        assert error.file == folder / "day.toml" and error.cause
        return
    for hour in range(0, 24, 3):
        sample = stage.evaluate(hour / 24)
        assert not list(sample_faults(sample, stage.sky_meshes))
        stage.source.explain(stage.conditions(hour / 24))
    assert all(finding.fix for finding in stage.source.findings())
    assert all(math.isfinite(jump.start_phase) for jump in stage.source.jumps())


ODD_VALUES = st.sampled_from(
    [
        "nan",
        "-inf",
        "0",
        "-0.0",
        "1e-320",
        "1e308",
        "9" * 400,
        "true",
        '""',
        '"24:00"',
        "[]",
        "{}",
        "[[1]]",
        "1979-05-27",
    ]
)
ORIGINALS = st.sampled_from([VERSION_1.read_text(), hook.starter()])


@SEEDED
@given(ORIGINALS, st.data())
def test_any_value_anywhere(tmp_path, text, data):
    values = list(re.finditer(r'(?<=[=,\[] )("[^"]*"|\[[^\]]*\]|[-\d.]+)', text))
    start, end = data.draw(st.sampled_from(values)).span()
    opens_soundly_or_is_refused(tmp_path, text[:start] + data.draw(ODD_VALUES) + text[end:])


@SEEDED
@given(ORIGINALS, st.data())
def test_any_damage(tmp_path, text, data):
    start = data.draw(st.integers(1, len(text)))
    inserted = data.draw(st.text("[]{}=.,#\"'\\\n 0:a\0", max_size=3))
    opens_soundly_or_is_refused(tmp_path, text[:start] + inserted + text[start + data.draw(st.integers(0, 60)) :])
