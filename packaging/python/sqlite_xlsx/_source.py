"""Opens the files that the command was given, and lists their sheets."""

from __future__ import annotations

import getpass
import os
import sqlite3
import sys
from collections.abc import Callable
from dataclasses import dataclass

from ._arguments import PASSWORD_VARIABLE
from ._failure import Failure
from ._system import is_terminal
from ._text import printable

_PASSWORD_TRIES = 3


@dataclass(frozen=True)
class Sheet:
    position: int
    name: str
    is_visible: bool


def open_files(
    db: sqlite3.Connection, source: str, on_skipped: Callable[[str, str], None]
) -> dict[str, list[Sheet]]:
    """The worksheets of each file. No cell is read, and the connection gets the passwords that it needs.

    `on_skipped` is given the path and the fault of each file that `bad_files` leaves out.
    """
    if PASSWORD_VARIABLE in os.environ:
        db.execute("SELECT xlsx_password(?)", [os.environ[PASSWORD_VARIABLE]])
    paths = [path for (path,) in db.execute("SELECT path FROM xlsx_files(?)", [source])]
    if not paths and set(source) & set("*?["):
        raise Failure(f"no file matches {source}")
    # For a path that is no file, the extension says what it is.
    if paths in ([], [source]) or not skips_bad_files(db):
        return {path: _unlocked_sheets(db, path) for path in paths or [source]}
    files = {}
    for path in paths:
        try:
            files[path] = _unlocked_sheets(db, path)
        except (sqlite3.OperationalError, Failure) as error:
            on_skipped(path, str(error))
    if not files:
        raise Failure(f"{source}: every file of this pattern is bad")
    return files


def skips_bad_files(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT xlsx_config('bad_files') = 'skip'").fetchone()[0])


def _unlocked_sheets(db: sqlite3.Connection, path: str) -> list[Sheet]:
    listing = "SELECT position, name, visibility = 'visible' FROM xlsx_sheets(?) WHERE kind = 'worksheet'"
    tries = 0
    while True:
        try:
            return [Sheet(*row) for row in db.execute(listing, [path])]
        except sqlite3.OperationalError as error:
            cause, _, advice = str(error).rpartition("; ")
            if "xlsx_password(" not in advice:
                raise
            if tries == _PASSWORD_TRIES or not is_terminal(0):
                raise Failure(f"{cause}; put the password in the variable {PASSWORD_VARIABLE}") from error
        if tries:
            print("That password is wrong.", file=sys.stderr)
        tries += 1
        try:
            password = getpass.getpass(f"Password for {printable(path)}: ")
        except EOFError as error:
            raise Failure(f"{path}: no password was given") from error
        db.execute("SELECT xlsx_password(?)", [password])
