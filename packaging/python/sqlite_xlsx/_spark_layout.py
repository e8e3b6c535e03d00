"""A table that is defined once on Spark's driver, and that each task then calls with a file's bytes."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import load
from ._spark_types import Column, column_of
from ._text import sql_name, sql_text

Values = tuple[Any, ...]

ROW_FIELDS = {"_file": "string", "_sheet": "string", "_row": "bigint", "_kept": "map<string,string>"}
PROBLEM_FIELDS = {
    "file": "string",
    "sheet": "string",
    "address": "string",
    "row_number": "bigint",
    "column_name": "string",
    "value": "string",
    "code": "string",
    "action": "string",
    "message": "string",
}
_COLUMNS = """SELECT c.name, c.type, t.type, c.length, coalesce(c.scale, 0), c.source
  FROM xlsx_columns('files') AS c JOIN pragma_table_info('files') AS t USING (name) ORDER BY c.position"""
_PROBLEMS = """SELECT ?, sheet, address, row_number, column_name, CAST(value AS TEXT), code, action, message
  FROM xlsx_problems"""
_NOT_IN_A_BLOB = ("file(name)", "file(path)", "file(modified)")
_IS_BAD_FILE = """SELECT count(*) FROM xlsx_problems
  WHERE code IN ('unreadable', 'missing_column') AND action = 'failed'"""


class BadFileError(sqlite3.OperationalError):
    """A file can't be read, or lacks the sheet or a column."""


def skipped_file(path: str, fault: str) -> Values:
    """The problem of a file that `bad_files` leaves out. The extension does that only for a pattern."""
    return path, None, None, None, None, None, "unreadable", "skipped", fault


@dataclass(frozen=True)
class Layout:
    # A database with the stored definition. Running xlsx_ddl's text would make inferred columns lenient.
    database: bytes
    columns: list[Column]
    first_path: str
    # What CREATE logged. A read does not repeat its doubts about types.
    notes: list[Values]
    skips_bad_files: bool

    def records(self, path: str, content: bytes) -> Iterator[tuple[Values | None, Values | None]]:
        """A file's rows as (row, None), and then its problems as (None, problem)."""
        has_rows = False
        try:
            for record in self._records(path, content):
                has_rows = True
                yield record
        except BadFileError as error:
            if has_rows or not self.skips_bad_files:
                raise
            yield None, skipped_file(path, str(error))

    def _records(self, path: str, content: bytes) -> Iterator[tuple[Values | None, Values | None]]:
        names = ", ".join(sql_name(column.name) for column in self.columns)
        with _connection(path, "the BLOB") as db:
            db.deserialize(self.database)
            for sheet, row, *values in db.execute(f"SELECT _sheet, _row, {names} FROM files(?)", [content]):
                typed, kept = self._typed(values)
                yield (*typed, path, sheet, row, kept or None), None
            problems = db.execute(_PROBLEMS, [path]).fetchall()
        if path == self.first_path:
            met = set(problems)
            problems += [note for note in self.notes if note not in met]
        for problem in problems:
            yield None, problem

    def _typed(self, values: list[object]) -> tuple[list[object], dict[str, str]]:
        typed: list[object] = []
        kept = {}
        for column, value in zip(self.columns, values):
            try:
                typed.append(None if value is None else column.convert(value))
            except ValueError:
                typed.append(None)
                kept[column.name] = str(value)
        return typed, kept


def pin_layout(definition: str, path: str, content: bytes, skips_bad_files: bool) -> Layout:
    """Infers from this one file whatever `definition` leaves open."""
    with tempfile.TemporaryDirectory() as folder:
        # CREATE takes no BLOB.
        copy = Path(folder, "workbook")
        copy.write_bytes(content)
        arguments = ", ".join(filter(None, [sql_text(str(copy)), definition.strip()]))
        with _connection(path, str(copy)) as db:
            db.execute(f"CREATE VIRTUAL TABLE files USING xlsx({arguments}\n)")
            notes = db.execute(_PROBLEMS, [path]).fetchall()
            return Layout(db.serialize(), list(_columns(db)), path, notes, skips_bad_files)


def _columns(db: sqlite3.Connection) -> Iterator[Column]:
    for name, type_name, stored_as, digits, scale, source in db.execute(_COLUMNS).fetchall():
        if source in _NOT_IN_A_BLOB:
            raise ValueError(f"column {sql_name(name)}: {source} is unknown in Spark; _file has the path")
        if name.lower() in ROW_FIELDS:
            raise ValueError(f"column {sql_name(name)}: this name is taken in Spark; declare another")
        yield column_of(name, type_name, stored_as, digits, scale)


@contextmanager
def _connection(path: str, known_as: str) -> Iterator[sqlite3.Connection]:
    """A connection whose errors name `path`, where the extension says `known_as`."""
    with closing(sqlite3.connect(":memory:")) as db:
        load(db)
        db.execute("SELECT xlsx_config('precision', 'high')").fetchall()
        try:
            yield db
        except sqlite3.Error as error:
            message = str(error)
            named = message.replace(known_as, path, 1) if known_as in message else f"{path}: {message}"
            is_bad_file = db.execute(_IS_BAD_FILE).fetchone()[0]
            raise (BadFileError if is_bad_file else type(error))(named) from None
