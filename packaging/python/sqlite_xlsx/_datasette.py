"""The plugin for Datasette. Visitors run their own SQL on connections that they share."""

from __future__ import annotations

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

from datasette import hookimpl

from ._connection import connect, load, narrow
from ._problems import Error
from ._text import sql_name

_IS_XLSX_TABLE = re.compile(r"""(?is)CREATE VIRTUAL TABLE .*\bUSING\s+["'`\[]?xlsx\b""")
_SOURCE = re.compile(r"\s*'((?:[^']|'')*)'")
# The functions whose effect outlasts a request, with their counts of arguments.
_LASTING = {
    "xlsx_config": 2,
    "xlsx_config_reset": -1,
    "xlsx_password": -1,
    "xlsx_attach": -1,
    "xlsx_import": -1,
}


@hookimpl
def prepare_connection(conn: sqlite3.Connection, database: str, datasette: Any) -> None:
    load(conn, writable_folders=[])
    # If the schema was read before the extension was there, its shadow tables are not known as such.
    conn.execute("PRAGMA writable_schema = RESET")
    config = datasette.plugin_config("sqlite-xlsx", database=database) or {}
    if unknown := config.keys() - {"folders"}:
        raise Error(f"the plugin sqlite-xlsx has no option {min(unknown)}; it takes folders")
    file = conn.execute("PRAGMA database_list").fetchone()[2]
    if config.get("folders") is not None:
        narrow(conn, config["folders"])
    elif file:
        folder = Path(file).resolve().parent
        narrow(conn, folder)
        narrow(conn, [path for path in map(_on_disk, _stored_sources(conn)) if _lies_in(path, folder)])
    else:
        narrow(conn, [])
    for name, count in _LASTING.items():
        conn.create_function(name, count, _refuse)


def _refuse(*_: object) -> NoReturn:
    raise Error("a visitor can't change the connection")


def _stored_sources(conn: sqlite3.Connection) -> list[str]:
    tables = {
        name: sql for name, sql in conn.execute("SELECT name, sql FROM sqlite_schema WHERE type = 'table'")
    }
    sources = []
    for name, sql in tables.items():
        if _IS_XLSX_TABLE.match(sql) and f"{name}_definition" in tables:
            for (definition,) in conn.execute(f"SELECT definition FROM {sql_name(name + '_definition')}"):
                if source := _SOURCE.match(definition):
                    sources.append(source[1].replace("''", "'"))
    return sources


def _on_disk(source: str) -> str:
    """For a source that goes on into a zip, that zip."""
    for parent in Path(source).parents:
        if os.path.isfile(parent) or (parent.suffix.lower() == ".zip" and not os.path.isdir(parent)):
            return str(parent)
    return source


def _lies_in(source: str, folder: Path) -> bool:
    """The extension judges, on a connection of its own, since a refusal must not spoil the other tables."""
    with closing(connect(folders=folder)) as judge:
        try:
            narrow(judge, source)
        except Error:
            return False
    return not os.path.isdir(source)
