"""A machine that lacks something, a job past a limit, and a job cut short."""

import subprocess
import sys

import pytest

SMALL = ("--size", "320x180")
NO_ADAPTER = dict.fromkeys(("VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"), "/none.json")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's ways to take things away")


def without(*modules):
    return f"sys.modules.update(dict.fromkeys({modules!r}))"


def capped(name, amount):
    return f"resource.setrlimit(resource.RLIMIT_{name}, ({amount}, {amount}))\n"


def test_a_failing_plug_in_is_named(run):
    run("eval", "toy:meadow", "-O", "fail=crash").refused("the plug-in 'toy' failed", "KeyError")
    run("eval", "toy:meadow", "-O", "fail=memory").refused("out of memory")
    result = run("eval", "toy:meadow", "-O", "fail=interrupt")
    assert (result.status, result.err) == (130, "envlight: interrupted\n")


def test_a_name_that_the_terminal_cannot_show_is_escaped(spawn):
    assert "\\u5730" in spawn("info", "toy:meadow", PYTHONIOENCODING="cp1252").out


def test_help_and_eval_load_no_heavy_library(spawn):
    assert spawn("--help", first=without("numpy", "wgpu", "PIL", "msgspec")).status == 0
    for words in (("eval", "ac:sunny"), ("diff", "ac:sunny", "ac:sunny"), ("export", "ac:sunny", "-o", "a.toml")):
        result = spawn(*words, first=without("wgpu", "matplotlib", "av", "glfw"))
        assert (result.status, "warning" in result.err) == (0, False), result.err


@pytest.mark.parametrize(
    ("words", "module", "extra"),
    [
        (("plot", "-o", "a.png"), "matplotlib", "plot"),
        (("timelapse", "-o", "a.mp4"), "av", "video"),
        (("view",), "glfw", "viewer"),
    ],
)
def test_a_missing_extra_is_named(spawn, words, module, extra):
    spawn(*words, "toy:meadow", first=without(module)).refused(f'pip install ".[{extra}]"')


def test_a_gif_needs_no_extra(spawn):
    assert spawn("timelapse", "toy:meadow", "-o", "a.gif", "--frames", 2, *SMALL, first=without("av")).status == 0


@on_linux
@pytest.mark.parametrize(
    "words", [("render", "-o", "a.png"), ("timelapse", "-o", "a/"), ("plot", "-o", "a.png"), ("bench",)]
)
def test_no_adapter_is_one_message(spawn, tmp_path, words):
    result = spawn(*words, "toy:meadow", **NO_ADAPTER)
    result.refused("mesa-vulkan-drivers")
    assert result.err.startswith("envlight: error:")
    assert not list(tmp_path.iterdir())


@on_linux
def test_no_display_is_one_message(spawn):
    spawn("view", "toy:meadow", DISPLAY="", WAYLAND_DISPLAY="").refused("display")


@on_linux
def test_doctor_gives_the_fix_for_what_is_broken(spawn):
    result = spawn("doctor", first=without("tests.cli.toy_hook"), DISPLAY="", WAYLAND_DISPLAY="", **NO_ADAPTER)
    assert result.status == 1
    for words in ("mesa-vulkan-drivers", "neither DISPLAY", "broken   toy", "update or uninstall"):
        assert words in result.out


def test_doctor_lists_what_is_there_and_the_extra_that_is_not(run, monkeypatch):
    import numpy

    monkeypatch.setattr("importlib.metadata.requires", lambda _: ["numpy>=2", 'absent-codec>=1; extra == "video"'])
    result = run("doctor", "--format", "json")
    found = {each["name"]: each for each in result.json}
    assert (found["adapter"]["health"], found["toy"]["detail"]) == ("ok", "A toy game")
    assert found["numpy"]["detail"] == numpy.__version__
    assert (found["video"]["health"], '".[video]"' in found["video"]["fix"]) == ("missing", True)


@on_linux
@pytest.mark.parametrize(
    "line",
    [
        "eval toy:meadow --steps 999999999999",
        "diff toy:meadow toy:meadow --steps 999999999999",
        "render toy:meadow -o a.png --size 100000x100000",
        "timelapse toy:meadow -o a.png --frames 999999999999",
        "bench toy:meadow --frames 999999999999",
        "diff toy:meadow huge.csv",
        "diff toy:meadow huge.json",
    ],
)
def test_a_job_past_a_limit_is_refused_within_caps_on_time_and_memory(spawn, tmp_path, line):
    for name in ("huge.csv", "huge.json"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(8 << 30)
    # The time includes compiling every import, where Python keeps no bytecode.
    result = spawn(*line.split(), first=capped("CPU", 3) + capped("AS", 1 << 30), OPENBLAS_NUM_THREADS="1")
    result.refused()
    assert "from 1 to" in result.err or "limit" in result.err


@on_linux
@pytest.mark.parametrize(
    "words",
    [
        ("render", "-o", "a.png", *SMALL),
        ("timelapse", "-o", "a.mp4", "--frames", 20, *SMALL),
        ("timelapse", "-o", "a.gif", "--frames", 20, *SMALL),
        ("plot", "-o", "a.png", "--no-thumbnails"),
        ("export", "-o", "a.toml", "--force"),
    ],
    ids=lambda words: f"{words[0]} {words[2]}",
)
def test_a_full_disk_leaves_the_earlier_file(spawn, tmp_path, words):
    (output := tmp_path / words[2]).write_text("earlier")
    # The cap comes with the first write, since drivers size their own memory as files.
    first = (
        "import pathlib\ntouch = pathlib.Path.touch\n"
        f"pathlib.Path.touch = lambda path: (touch(path), {capped('FSIZE', 200)})"
    )
    spawn(*words, "toy:meadow", first=first, MESA_SHADER_CACHE_DISABLE="true").refused(words[2], "too large")
    assert (list(tmp_path.iterdir()), output.read_text()) == ([output], "earlier")


@on_linux
def test_being_terminated_leaves_the_earlier_file(spawn, tmp_path):
    (output := tmp_path / "a.mp4").write_text("earlier")
    result = spawn("timelapse", "toy:meadow", "-o", "a.mp4", "--frames", 20, *SMALL, "-O", "fail=terminate")
    assert result.status == 130
    assert (list(tmp_path.iterdir()), output.read_text()) == ([output], "earlier")


def test_a_reader_that_stops_early_gets_no_complaint():
    command = [sys.executable, "-m", "envlight", "eval", "ac:sunny", "--steps", "20000", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"time,phase,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
