"""Runs the benchmarks, each topic in a process of its own. Pictures from every renderer go to benchmarks/out/.

Set ENVLIGHT_TEST_DATA to a folder of real game files to measure those too. Keep the machine otherwise idle.
"""

import argparse
import ast
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

_FOLDER = Path(__file__).parent
_FIRST = ("peers", "scenes", "frames", "commands")


def topics() -> dict[str, str]:
    """Each topic's summary. They are read and not imported, since some need libraries that others do not."""
    paths = {path.stem: path for path in sorted(_FOLDER.glob("[a-z]*.py"))}
    docstrings = {name: ast.get_docstring(ast.parse(paths[name].read_bytes())) for name in (*_FIRST, *paths)}
    return {name: (docstring or "").partition("\n")[0] for name, docstring in docstrings.items()}


def main() -> int:
    known = topics()
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="topics:\n" + "\n".join(f"  {name:10} {summary}" for name, summary in known.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("topics", nargs="*", choices=known, metavar="TOPIC", help="all of them by default")
    chosen = parser.parse_args().topics or known
    print(
        f"{platform.system()} {platform.machine()}, {os.process_cpu_count()} cores, Python {platform.python_version()}"
    )
    # An installed program runs from bytecode, which this shell may have been told not to write.
    os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(_FOLDER / "out" / "bytecode"))
    failed = []
    for name in chosen:
        print(f"\n## {name}: {known[name]}", flush=True)
        start = time.perf_counter()
        command = [sys.executable, "-c", f"from benchmarks.{name} import main; main()"]
        if subprocess.run(command, cwd=_FOLDER.parent, check=False).returncode:
            failed.append(name)
        print(f"\n({name} took {time.perf_counter() - start:.0f} s)", flush=True)
    if failed:
        print(f"failed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
