"""Takes a frame apart into columns, and gives each the SQL type and values that keep what it holds."""

from __future__ import annotations

import json
import re
from array import array
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from ._problems import Error
from ._read import Sheet
from ._text import sql_name

Columns = list[tuple[str, list[Any]]]

# A subclass comes before its base.
_KINDS: list[tuple[type, str, Callable[[Any], object]]] = [
    (bool, "BOOLEAN", int),
    (int, "number", int),
    (float, "number", float),
    (Decimal, "DECIMAL_TEXT", lambda number: f"{number:f}" if number.is_finite() else float(number)),
    (datetime, "TIMESTAMP", lambda moment: datetime.isoformat(moment, " ")),
    (date, "DATE", date.isoformat),
    (time, "TIME", time.isoformat),
    (timedelta, "DURATION", timedelta.total_seconds),
    (bytes, "TEXT", bytes),
    (str, "TEXT", str.__str__),
]
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d[\d:.+Z-]*)?")
_MAY_CONVERT = re.compile(r"(?i)\d|\A\s*(true|false|yes|no)\s*\Z")


def columns_in(data: Any) -> Columns:
    libraries = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    if "pandas" in libraries:
        return _pandas_columns(data.to_frame() if data.ndim == 1 else data)
    if "polars" in libraries and hasattr(data, "lazy"):
        return [
            (series.name, _widened(series.to_list(), series.dtype))
            for series in data.lazy().collect().get_columns()
        ]
    if "pyarrow" in libraries and hasattr(data, "schema"):
        table = data.read_all() if hasattr(data, "read_all") else data
        return [
            (name, _widened(column.to_pylist(), column.type))
            for name, column in zip(table.schema.names, table.columns)
        ]
    if isinstance(data, Sheet):
        records = list(data)
        return [(name, [record[at] for record in records]) for at, name in enumerate(data.columns)]
    rows = list(data) if isinstance(data, Iterable) else [data]
    if not all(isinstance(row, Mapping) for row in rows):
        raise Error("give a pandas, polars or Arrow frame, or a dict for each row")
    keys = dict.fromkeys(key for row in rows for key in row)
    return [(str(key), [row.get(key) for row in rows]) for key in keys]


def _pandas_columns(frame: Any) -> Columns:
    index = frame.index
    levels = [(name, index.get_level_values(at).to_series()) for at, name in enumerate(index.names)]
    columns = []
    for name, series in [*(level for level in levels if level[0] is not None), *frame.items()]:
        values = series
        # pandas has no type for dates, so they are timestamps that all fall on midnight.
        if series.dtype.kind == "M" and series.dt.tz is None and series.dt.normalize().equals(series):
            values = series.dt.date
        label = " ".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)
        cells = [None if is_null else cell for cell, is_null in zip(values.tolist(), series.isna().tolist())]
        columns.append((label, _widened(cells, series.dtype)))
    return columns


def _widened(cells: list[Any], dtype: object) -> list[Any]:
    """A float of 32 bits gets the fewest digits that stand for it, or 0.1 would be 0.10000000149."""
    if str(dtype).lower() not in ("float32", "float", "float[pyarrow]"):
        return cells

    def shortest(number: float) -> float:
        spellings = (float(f"{number:.{digits}g}") for digits in range(6, 10))
        return next((short for short in spellings if array("f", [short])[0] == number), number)

    return [None if cell is None else shortest(cell) for cell in cells]


def _plain(value: Any) -> Any:
    """One of the types of _KINDS, or None."""
    if type(value).__module__ == "numpy":
        finer_than_python = value.dtype.kind in "Mm" and value.dtype.name.endswith("[ns]")
        value = (
            value.astype(value.dtype.name.replace("[ns]", "[us]")) if finer_than_python else value
        ).tolist()
    if isinstance(value, (list, tuple, dict)):
        return json.dumps(value, default=str, ensure_ascii=False)
    if value is None or type(value).__name__ == "NAType" or value != value:
        return None
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return Decimal(value)
    return value if isinstance(value, _BASES) else str(value)


_BASES = tuple(base for base, _, _ in _KINDS)


def staged(name: str, cells: list[Any]) -> tuple[str, list[object]]:
    """The column's declared type, and its SQL values."""
    values = [cell if cell is None or type(cell) is str else _plain(cell) for cell in cells]
    rules = {
        found: next(rule for rule in _KINDS if issubclass(found, rule[0]))
        for found in set(map(type, values)) - {type(None)}
    }
    kinds = {kind for _, kind, _ in rules.values()}
    declared = _declared_type(name, kinds, values)
    if declared.startswith("DECIMAL"):
        values = [Decimal(repr(v)) if type(v) in (int, float) else v for v in values]
        rules[Decimal] = next(rule for rule in _KINDS if rule[0] is Decimal)
        scales = [-int(v.as_tuple().exponent) for v in values if isinstance(v, Decimal) and v.is_finite()]
        if 0 < max(scales, default=0) <= 15:
            declared += f"(38,{max(scales)})"
    return declared, [None if value is None else rules[type(value)][2](value) for value in values]


def _declared_type(name: str, kinds: set[str], values: list[Any]) -> str:
    others = kinds - {"TEXT"}
    texts = [value for value in values if isinstance(value, str)] if others and "TEXT" in kinds else []
    if len(kinds) == 1 and others != {"number"}:
        return next(iter(kinds))
    # Without a type, the export takes text in ISO form for a date. With one, it takes any that reads as such.
    if others <= {"number", "DATE", "TIMESTAMP"} and not any(map(_ISO_DATE.fullmatch, texts)):
        return ""
    if others == {"number"}:
        return "TEXT"
    is_one_type = len(others) == 1 or others == {"number", "DECIMAL_TEXT"}
    if is_one_type and not any(map(_MAY_CONVERT.search, texts)):
        return next(iter(others - {"number"}))
    listed = ", ".join(sorted(kind.lower().removesuffix("_text") for kind in kinds))
    raise Error(f"column {sql_name(name)} mixes kinds that can't all be kept ({listed}); convert it to one")
