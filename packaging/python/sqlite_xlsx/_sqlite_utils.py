"""The plugin for sqlite-utils."""

import sqlite3

from sqlite_utils import hookimpl

from ._connection import load


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    # It may be wrapping a connection that has guards, such as Datasette's. Loading again would drop them.
    if not any(row[0] == "xlsx" for row in conn.execute("PRAGMA module_list").fetchall()):
        load(conn)
