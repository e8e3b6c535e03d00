"""Reads spreadsheets as typed rows and data frames, and writes reports, through the sqlite-xlsx extension."""

from contextlib import closing

from ._connection import connect, load, loadable_path
from ._problems import Error, Problem, ProblemWarning
from ._read import Sheet, read
from ._write import write

__all__ = ["Error", "Problem", "ProblemWarning", "Sheet", "connect", "load", "loadable_path", "read", "write"]

__version__: str


def __getattr__(name: str) -> str:
    if name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with closing(connect()) as db:
        return str(db.execute("SELECT xlsx_version()").fetchone()[0]).removeprefix("v")
