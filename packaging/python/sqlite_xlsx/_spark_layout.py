"""A table that is defined once on Spark's driver, and that each task then calls with a file's bytes."""

from __future__ import annotations

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._connection import configure, connect
from ._problems import logged_problems
from ._spark_types import spark_value
from ._text import sql_name, sql_text
from ._types import Column, columns_of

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
_NOT_IN_A_BLOB = ("file(name)", "file(path)", "file(modified)")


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
            problems = _problems(db, path)
        if path == self.first_path:
            met = set(problems)
            problems += [note for note in self.notes if note not in met]
        for problem in problems:
            yield None, problem

    def _typed(self, values: list[Any]) -> tuple[list[object], dict[str, str]]:
        typed: list[object] = []
        kept = {}
        for column, value in zip(self.columns, values):
            typed.append(None if value is None else spark_value(column, value))
            if value is not None and typed[-1] is None:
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
            notes = _problems(db, path)
            return Layout(db.serialize(), list(_columns(db)), path, notes, skips_bad_files)


def _columns(db: sqlite3.Connection) -> Iterator[Column]:
    for column in columns_of(db, "files"):
        label = f"column {sql_name(column.name)}"
        if column.source in _NOT_IN_A_BLOB:
            raise ValueError(f"{label}: {column.source} is unknown in Spark; _file has the path")
        if column.name.lower() in ROW_FIELDS:
            raise ValueError(f"{label}: this name is taken in Spark; declare another")
        yield column


def _problems(db: sqlite3.Connection, path: str) -> list[Values]:
    placed = (
        problem._replace(file=path, value=None if problem.value is None else str(problem.value))
        for problem in logged_problems(db)
    )
    return [tuple(getattr(problem, name) for name in PROBLEM_FIELDS) for problem in placed]


@contextmanager
def _connection(path: str, known_as: str) -> Iterator[sqlite3.Connection]:
    """A connection whose errors name `path`, where the extension says `known_as`."""
    with closing(connect()) as db:
        configure(db, "precision", "high")
        try:
            yield db
        except sqlite3.Error as error:
            message = str(error)
            named = message.replace(known_as, path, 1) if known_as in message else f"{path}: {message}"
            is_bad_file = any(
                problem.action == "failed" and problem.code in ("unreadable", "missing_column")
                for problem in logged_problems(db)
            )
            raise (BadFileError if is_bad_file else type(error))(named) from None
