"""Runs the real sqlite3 shell in a scratch folder that looks like the top of the project."""

import contextlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
LIBRARY = Path(os.environ.get("XLSX_LIBRARY", ROOT / "build/xlsx.so"))
SHELL = [os.environ.get("SQLITE3", "sqlite3"), "-batch", "-init", os.devnull]
# With this set, the tests write what they get in place of what they expect.
IS_UPDATING = "XLSX_UPDATE" in os.environ


@contextlib.contextmanager
def scratch_project():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "build").mkdir()
        (folder / "build/xlsx.so").symlink_to(LIBRARY)
        (folder / "sql").symlink_to(ROOT / "sql")
        yield folder


def run(folder, script, *arguments):
    """The exit status, and the output with the errors in it, worded alike for every version."""
    done = subprocess.run(
        [*SHELL, *arguments],
        input=script,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=60,
    )
    output = re.sub(
        r"(?m)^(Runtime error|Parse error|Error) near line \d+: (.*?)( \(\d+\))?$", r"Error: \2", done.stdout
    )
    return done.returncode, output


def query(sql):
    with scratch_project() as folder:
        status, output = run(folder, f".load build/xlsx\n{sql};\n")
    assert status == 0, output
    return output.splitlines()
