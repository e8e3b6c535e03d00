"""Makes data frames of columns. Each library is imported only when its frame is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._problems import Error
from ._text import sql_name
from ._types import Column

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

# The kinds whose SQL values need no parsing.
ALREADY_TRUE = ("integer", "double", "text", "binary", "any")
_MOST_DIGITS = 38


def true_values(column: Column, cells: list[Any]) -> list[Any]:
    if column.kind in ALREADY_TRUE:
        return cells
    parse = column.parse
    return [None if cell is None else parse(cell) for cell in cells]


def to_pandas(columns: list[Column], cells: list[list[Any]]) -> pandas.DataFrame:
    import numpy
    import pandas

    def array_of(column: Column, values: list[Any]) -> Any:
        if column.kind in ("integer", "boolean"):
            # This is several times as fast as pandas' own search for nulls.
            objects = numpy.array(values, dtype=object)
            is_null = numpy.equal(objects, numpy.array(None))
            objects[is_null] = 0
            if column.kind == "boolean":
                return pandas.arrays.BooleanArray(objects.astype(bool), is_null)
            return pandas.arrays.IntegerArray(objects.astype(f"int{column.bits}"), is_null)
        if column.kind == "double":
            return numpy.array(values, dtype="float64")
        if column.kind in ("date", "timestamp"):
            return numpy.array(values, dtype="datetime64[us]")
        if column.kind == "text":
            return pandas.array(values, dtype="string")
        dtypes = {"timestamptz": "datetime64[us, UTC]", "duration": "timedelta64[us]"}
        return pandas.Series(true_values(column, values), dtype=dtypes.get(column.kind, object))

    arrays = {column.name: array_of(column, values) for column, values in zip(columns, cells)}
    return pandas.DataFrame(arrays, copy=False)


def to_polars(columns: list[Column], cells: list[list[Any]]) -> polars.DataFrame:
    import polars

    dtypes = {
        "boolean": polars.Boolean,
        "double": polars.Float64,
        "date": polars.Date,
        "time": polars.Time,
        "timestamp": polars.Datetime("us"),
        "timestamptz": polars.Datetime("us", "UTC"),
        "duration": polars.Duration("us"),
        "binary": polars.Binary,
        "text": polars.String,
    }

    def series_of(column: Column, sql_values: list[Any]) -> polars.Series:
        kind, values = _of_one_kind(column, sql_values)
        if kind == "decimal":
            return polars.Series(column.name, values, polars.Decimal(*_digits_and_scale(column, values)))
        dtype = getattr(polars, f"Int{column.bits}") if kind == "integer" else dtypes[kind]
        return polars.Series(column.name, values, dtype)

    return polars.DataFrame(list(map(series_of, columns, cells)))


def to_arrow(columns: list[Column], cells: list[list[Any]]) -> pyarrow.Table:
    import pyarrow

    types = {
        "boolean": pyarrow.bool_(),
        "double": pyarrow.float64(),
        "date": pyarrow.date32(),
        "time": pyarrow.time64("us"),
        "timestamp": pyarrow.timestamp("us"),
        "timestamptz": pyarrow.timestamp("us", "UTC"),
        "duration": pyarrow.duration("us"),
        "binary": pyarrow.binary(),
        "text": pyarrow.string(),
    }

    def array_of(column: Column, sql_values: list[Any]) -> Any:
        kind, values = _of_one_kind(column, sql_values)
        if kind == "decimal":
            return pyarrow.array(values, pyarrow.decimal128(*_digits_and_scale(column, values)))
        return pyarrow.array(values, f"int{column.bits}" if kind == "integer" else types[kind])

    return pyarrow.table(list(map(array_of, columns, cells)), names=[column.name for column in columns])


def _of_one_kind(column: Column, cells: list[Any]) -> tuple[str, list[Any]]:
    """A column of type ANY takes the kind of its values, or becomes text if they are mixed."""
    if column.kind != "any":
        return column.kind, true_values(column, cells)
    present = [cell for cell in cells if cell is not None]
    if present and all(isinstance(cell, int) for cell in present):
        return "integer", cells
    if present and all(isinstance(cell, (int, float)) and cell == float(cell) for cell in present):
        return "double", [None if cell is None else float(cell) for cell in cells]
    return "text", [None if cell is None else str(cell) for cell in cells]


def _digits_and_scale(column: Column, values: list[Any]) -> tuple[int, int]:
    if column.digits:
        return column.digits, column.scale
    present = [value for value in values if value is not None]
    scale = max([0, *(-value.as_tuple().exponent for value in present)])
    if scale + max([0, *(value.adjusted() + 1 for value in present if value)]) > _MOST_DIGITS:
        raise Error(
            f"column {sql_name(column.name)} needs over {_MOST_DIGITS} digits; declare it with a scale"
        )
    return _MOST_DIGITS, scale
