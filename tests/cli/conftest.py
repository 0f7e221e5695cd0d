import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

import envlight
from envlight.cli import main
from tests.cli.toy_hook import hook

ROOT = Path(__file__).parents[2]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *words):
        """One clear message that holds `words`, and nothing else."""
        assert (self.status, self.out) == (2, ""), self
        assert self.err.count("envlight: error:") == 1, self.err
        assert "Traceback" not in self.err, self.err
        assert "a bug in envlight" not in self.err, self.err
        for word in words:
            assert word in self.err


@pytest.fixture
def toy(monkeypatch, tmp_path):
    """The toy game, installed, and an empty folder to work in."""
    monkeypatch.setitem(envlight.installed_hooks(), "toy", hook)
    monkeypatch.chdir(tmp_path)
    return "toy:meadow"


@pytest.fixture
def run(toy, capsys):
    def run(*words):
        status = main([str(word) for word in words])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def spawn(tmp_path, tmp_path_factory):
    """The command in a process of its own, with the toy game found by entry point. `first` is Python to run before."""
    site = tmp_path_factory.mktemp("site")
    (info := site / "toy-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[envlight.games]\ntoy = tests.cli.toy_hook:hook\n")

    def spawn(*words, first="", **variables):
        code = f"import sys, resource\n{first}\nfrom envlight.cli import main\nsys.exit(main())"
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (site, ROOT)))} | variables
        command = [sys.executable, "-c", code, *map(str, words)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120, check=False
        )
        return Result(done.returncode, done.stdout, done.stderr)

    return spawn
