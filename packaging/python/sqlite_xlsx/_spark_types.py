"""Gives each column a Spark type, and each SQL value the form that Spark takes for that type."""

from __future__ import annotations

from ._types import Column

_SPARK_TYPES = {
    "boolean": "boolean",
    "double": "double",
    "duration": "double",
    "binary": "binary",
    "date": "date",
    # Spark's plain timestamp is an instant, so it would move with the session's zone.
    "timestamp": "timestamp_ntz",
    "timestamptz": "timestamp_ltz",
}


def spark_type(column: Column) -> str:
    if column.kind == "integer":
        return "bigint" if column.bits == 64 else column.type_name
    if column.kind == "decimal" and column.digits:
        return f"decimal({column.digits},{column.scale})"
    return _SPARK_TYPES.get(column.kind, "string")


def spark_value(column: Column, value: float | str | bytes) -> object:
    """None for a value that the column can't hold."""
    is_string = spark_type(column) == "string"
    if not column.holds(value) and (column.kind == "time" or not is_string):
        return None
    if is_string:
        return str(value)
    return float(value) if column.kind == "duration" else column.parse(value)
