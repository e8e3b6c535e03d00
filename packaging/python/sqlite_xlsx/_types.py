"""The true type of each column of an xlsx table, and the Python value for each of its SQL values."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

_KINDS = {
    "BOOLEAN": "boolean",
    "INTEGER": "integer",
    "REAL": "double",
    "DECIMAL_TEXT": "decimal",
    "DATE_TEXT": "date",
    "TIME_TEXT": "time",
    "TIMESTAMP_TEXT": "timestamp",
    "TIMESTAMPTZ_TEXT": "timestamptz",
    "DURATION_REAL": "duration",
    "BLOB": "binary",
    "": "any",
}
_BITS = {"TINYINT": 8, "SMALLINT": 16, "INT": 32}
_DAY = r"\d{4}-\d\d-\d\d"
_TIME = r"\d\d:\d\d:\d\d(\.\d{3})?"
# Python's parsers take more spellings than the extension writes, such as 20240131 and 1_000.
_SHAPES = {
    "decimal": r"-?\d+(\.\d+)?",
    "date": _DAY,
    "time": _TIME,
    "timestamp": f"{_DAY} {_TIME}",
    "timestamptz": rf"{_DAY} {_TIME}[+-]\d\d:\d\d",
}
_PARSERS: dict[str, Callable[[Any], object]] = {
    "boolean": bool,
    "integer": int,
    "double": float,
    "decimal": Decimal,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timestamp": datetime.fromisoformat,
    "timestamptz": datetime.fromisoformat,
    "duration": lambda seconds: timedelta(seconds=seconds),
    "text": str,
}
_COLUMNS = """SELECT c.name, c.type, t.type, c.length, coalesce(c.scale, 0), c.source
  FROM xlsx_columns(:table) AS c JOIN pragma_table_info(:table) AS t USING (name) ORDER BY c.position"""


@dataclass(frozen=True)
class Column:
    name: str
    type_name: str
    # `text`, or one of the values of _KINDS.
    kind: str
    # Only a decimal uses these two. It has no `digits` if it was declared without any.
    digits: int | None
    scale: int
    source: str | None

    @property
    def bits(self) -> int:
        return _BITS.get(self.type_name, 64)

    def holds(self, value: object) -> bool:
        """False for a value that the type can't hold unchanged, as on_error=keep leaves them."""
        if self.kind in _SHAPES:
            is_shaped = isinstance(value, str) and self._shape.fullmatch(value) is not None
            return is_shaped and self._parses(value)
        if self.kind == "binary":
            return isinstance(value, bytes)
        if self.kind in ("text", "any"):
            return True
        if not isinstance(value, (int, float)):
            return False
        if self.kind == "boolean":
            return value in (0, 1)
        if self.kind == "integer":
            return -(1 << self.bits - 1) <= value < 1 << self.bits - 1 and value == int(value)
        return value == float(value) and self._parses(value)

    @property
    def parse(self) -> Callable[[Any], object]:
        """It takes a value that the column holds."""
        return _PARSERS.get(self.kind, lambda value: value)

    @cached_property
    def _shape(self) -> re.Pattern[str]:
        if self.kind != "decimal" or not self.digits:
            return re.compile(_SHAPES[self.kind], re.ASCII)
        whole = rf"0|[1-9]\d{{0,{self.digits - self.scale - 1}}}" if self.digits > self.scale else "0"
        fraction = rf"\.\d{{{self.scale}}}" if self.scale else ""
        return re.compile(f"-?({whole}){fraction}", re.ASCII)

    def _parses(self, value: object) -> bool:
        try:
            self.parse(value)
        except (ValueError, OverflowError):
            return False
        return True


def columns_of(db: sqlite3.Connection, table: str) -> list[Column]:
    return [
        Column(name, type_name, _KINDS.get(stored_as, "text"), *rest)
        for name, type_name, stored_as, *rest in db.execute(_COLUMNS, {"table": table})
    ]
