"""Loads the extension into a connection of the sqlite3 module."""

from __future__ import annotations

import json
import os
import sqlite3
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Union

from ._problems import Error

StrPath = Union[str, "os.PathLike[str]"]
Folders = Union[StrPath, Iterable[StrPath], None]

_LIBRARY = {"win32": "xlsx.dll", "darwin": "xlsx.dylib"}.get(sys.platform, "xlsx.so")


def loadable_path() -> str:
    """The extension's file, for any other way of loading it."""
    return str(Path(__file__).absolute().with_name(_LIBRARY))


def load(
    conn: sqlite3.Connection, *, files: bool = True, folders: Folders = None, writable_folders: Folders = None
) -> None:
    """Add the extension to `conn`, and leave the loading of extensions switched off.

    With `files=False` it reads and writes only BLOBs, and with `folders` only the files in those. Either
    way its limits can then only be lowered.
    """
    if not hasattr(conn, "enable_load_extension"):
        raise sqlite3.NotSupportedError(
            "this Python's sqlite3 module cannot load extensions; use a Python that was built with "
            "--enable-loadable-sqlite-extensions, such as Debian's, Homebrew's or conda-forge's"
        )
    conn.enable_load_extension(True)
    try:
        if files:
            conn.load_extension(loadable_path())
        else:
            # Before Python 3.12, only the SQL function takes an entry point.
            conn.execute("SELECT load_extension(?, 'sqlite3_xlsxnofile_init')", [loadable_path()]).fetchall()
    finally:
        conn.enable_load_extension(False)
    narrow(conn, folders, writable_folders)


def connect(
    database: StrPath = ":memory:",
    *,
    files: bool = True,
    folders: Folders = None,
    writable_folders: Folders = None,
    **arguments: Any,
) -> sqlite3.Connection:
    """A connection with the extension loaded. Other keywords go to `sqlite3.connect`."""
    conn: sqlite3.Connection = sqlite3.connect(database, **arguments)
    try:
        load(conn, files=files, folders=folders, writable_folders=writable_folders)
    except BaseException:
        conn.close()
        raise
    return conn


def narrow(conn: sqlite3.Connection, folders: Folders, writable_folders: Folders = None) -> None:
    for key, paths in (("writable_folders", writable_folders), ("folders", folders)):
        if paths is None:
            continue
        # The letters of one path are no list of folders.
        listed = [paths] if isinstance(paths, (str, os.PathLike)) else paths
        try:
            configure(conn, key, json.dumps([os.fspath(path) for path in listed]))
        except sqlite3.Error as error:
            raise Error(str(error)) from None


def configure(conn: sqlite3.Connection, key: str, value: object) -> None:
    conn.execute("SELECT xlsx_config(?, ?)", [key, value]).fetchall()


def setting_keys(conn: sqlite3.Connection) -> set[str]:
    return {key for (key,) in conn.execute("SELECT key FROM xlsx_settings")}
