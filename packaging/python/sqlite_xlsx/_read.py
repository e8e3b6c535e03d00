"""`read`, and the sheet that it gives."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING, Any

from . import _frames
from ._connection import configure, connect, narrow, setting_keys
from ._keywords import Source, column_sql, option_sql, path_or_bytes, sql_value
from ._problems import Error, Problem, logged_problems, placed_errors, warn_of
from ._text import sql_text
from ._types import Column, columns_of

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

_TABLE = "sheet"
# Decimals stay exact. A cell that becomes null must be in the log, however many there are.
_DEFAULTS = {"precision": "high", "max_problems": 2**62}


class Sheet:
    """The rows that `read` found, and the problems that it met."""

    def __init__(self, columns: list[Column], cells: list[list[Any]], problems: list[Problem]) -> None:
        self._columns = columns
        # The SQL values of each column. Its type holds them all.
        self._cells = cells
        self.columns = [column.name for column in columns]
        self.problems = problems

    def __len__(self) -> int:
        return len(self._cells[0])

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return zip(*map(_frames.true_values, self._columns, self._cells))

    def __repr__(self) -> str:
        return f"<Sheet: {len(self):,} rows, {len(self.columns):,} columns, {len(self.problems):,} problems>"

    def to_pandas(self) -> pandas.DataFrame:
        return _frames.to_pandas(self._columns, self._cells)

    def to_polars(self) -> polars.DataFrame:
        return _frames.to_polars(self._columns, self._cells)

    def to_arrow(self) -> pyarrow.Table:
        return _frames.to_arrow(self._columns, self._cells)


def read(
    source: Source,
    *,
    columns: Mapping[str, str] | None = None,
    password: str | None = None,
    **options: Any,
) -> Sheet:
    """Reads a table from a path, a pattern, bytes or a binary file.

    `columns` gives the types of some columns, and the rest are inferred. Other keywords are the options and
    settings of an xlsx table.
    """
    workbook = path_or_bytes(source)
    path = workbook if isinstance(workbook, str) else None
    if columns is not None and not isinstance(columns, Mapping):
        raise Error("columns is a dict from a name to a type, such as {'zip': 'TEXT'}")
    folders = options.pop("folders", None), options.pop("writable_folders", None)
    given = {key: sql_value(key, value) for key, value in options.items() if value is not None}
    if columns and "form" not in given:
        given.setdefault("other_columns", "infer")
    with closing(connect()) as db, placed_errors(db, path):
        settings = setting_keys(db)
        for key, value in (_DEFAULTS | given).items():
            if key in settings:
                configure(db, key, value)
        narrow(db, *folders)
        if password is not None:
            db.execute("SELECT xlsx_password(?)", [password]).fetchall()
        arguments = [option_sql(key, value) for key, value in given.items() if key not in settings]
        _create(db, workbook, arguments + [column_sql(*column) for column in (columns or {}).items()])
        found = columns_of(db, _TABLE)
        values = list(chain.from_iterable(db.execute(f"SELECT * FROM {_TABLE}")))
        problems = logged_problems(db)
    cells = [values[index :: len(found)] for index in range(len(found))]
    _null_kept_cells(found, cells, problems)
    warn_of(problems, ", listed in problems")
    return Sheet(found, cells, problems)


def _create(db: sqlite3.Connection, workbook: str | bytes, arguments: list[str]) -> None:
    if isinstance(workbook, bytes):
        call = "SELECT xlsx_attach(?, 'table', ?, 'definition', ?)"
        db.execute(call, [workbook, _TABLE, ", ".join(arguments)]).fetchall()
        return
    definition = ", ".join([sql_text(workbook), *arguments])
    if "\0" in definition:
        raise Error("a path or an option cannot hold a NUL character")
    db.execute(f"CREATE VIRTUAL TABLE temp.{_TABLE} USING xlsx({definition})")


def _null_kept_cells(columns: list[Column], cells: list[list[Any]], problems: Sequence[Problem]) -> None:
    is_log_cut = any(problem.code == "too_many" for problem in problems)
    doubted = {problem.column_name for problem in problems if problem.action == "kept"}
    for column, values in zip(columns, cells):
        if is_log_cut or column.name in doubted:
            parse = column.parse if column.kind in _frames.ALREADY_TRUE else lambda value: value
            values[:] = [parse(v) if v is not None and column.holds(v) else None for v in values]
