"""`write`, which hands a frame to the export."""

from __future__ import annotations

import json
import os
import sqlite3
from contextlib import closing
from typing import IO, Any, overload

from ._connection import StrPath, connect, narrow
from ._keywords import path_or_bytes, sql_value
from ._problems import logged_problems, placed_errors, warn_of
from ._staging import columns_in, staged
from ._text import sql_name


@overload
def write(data: Any, path: None = None, **keys: Any) -> bytes: ...
@overload
def write(data: Any, path: StrPath, **keys: Any) -> dict[str, Any]: ...
@overload
def write(data: Any, path: IO[bytes], **keys: Any) -> None: ...


def write(data: Any, path: StrPath | IO[bytes] | None = None, **keys: Any) -> bytes | dict[str, Any] | None:
    """Writes a pandas, polars or Arrow frame, or dicts that are rows. Keywords are the keys of `xlsx_export`.

    With a path it returns the export's counts, and without one the workbook's bytes.
    """
    into = os.fsdecode(path) if isinstance(path, (str, os.PathLike)) else None
    folders = keys.pop("folders", None), keys.pop("writable_folders", None)
    pairs: list[object] = []
    for key, value in keys.items():
        if value is not None:
            pairs += [key, path_or_bytes(value) if key == "template" else sql_value(key, value)]
    with closing(connect()) as db, placed_errors(db, into):
        narrow(db, *folders)
        arguments = [_stage(db, data), *([] if into is None else [into]), *pairs]
        function = "xlsx_workbook" if into is None else "xlsx_export"
        (result,) = db.execute(f"SELECT {function}({', '.join('?' * len(arguments))})", arguments).fetchone()
        problems = logged_problems(db)
    warn_of(problems, "")
    if into is not None:
        return dict(json.loads(result))
    if path is None or isinstance(path, (str, os.PathLike)):
        return bytes(result)
    path.write(result)
    return None


def _stage(db: sqlite3.Connection, data: Any) -> str | None:
    """Puts the rows in a table, and returns the query for them. Names may repeat, so they come only then."""
    columns = columns_in(data)
    if not columns:
        return None
    types, cells = zip(*(staged(name, values) for name, values in columns))
    places = [f"c{index}" for index in range(len(columns))]
    # The export takes each type from the empty table. In the other, no affinity changes a value.
    db.execute(f"CREATE TABLE types({', '.join(map(' '.join, zip(places, types)))})")
    db.execute(f"CREATE TABLE cells({', '.join(places)})")
    db.executemany(f"INSERT INTO cells VALUES ({', '.join('?' * len(places))})", zip(*cells))
    db.commit()
    named = ", ".join(f"{place} AS {sql_name(name)}" for place, (name, _) in zip(places, columns))
    return f"SELECT {named} FROM types UNION ALL SELECT * FROM cells"
