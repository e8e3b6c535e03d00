"""Prints rows as they come: aligned, as CSV or as JSON."""

from __future__ import annotations

import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TextIO, Union

from ._failure import Failure
from ._text import CONTROLS, printable, sql_name, width

Value = Union[None, int, float, str, bytes]
Row = Sequence[Value]

_MEASURED_ROWS = 1000
# A longer value sticks out, so that one essay does not pad every row.
_WIDEST_COLUMN = 60
_NEEDS_QUOTES = re.compile('[",;\t\r\n]')
# Text that a spreadsheet program may evaluate, in East Asia also after a full-width sign. A lone sign and a
# signed number are harmless.
_FORMULA = re.compile(r"(?s)(?![-+][\d.,]*\Z)\s*[-+=@\uff0d\uff0b\uff1d\uff20].")


def _text_of(value: Value) -> str:
    if isinstance(value, bytes):
        return value.hex().upper()
    return "" if value is None else str(value)


def print_table(names: list[str], rows: Iterator[Row], out: TextIO) -> None:
    top = list(itertools.islice(rows, _MEASURED_ROWS))
    widths, is_numeric = [], []
    for name, *values in zip(names, *top):
        widest = max((width(printable(_text_of(value))) for value in values), default=0)
        widths.append(max(width(printable(str(name))), min(widest, _WIDEST_COLUMN), 1))
        is_numeric.append(any(isinstance(value, (int, float)) for value in values))
    rule = ["-" * size for size in widths]
    for row in itertools.chain([names, rule], top, rows):
        cells = []
        for value, size, is_right in zip(row, widths, is_numeric):
            text = printable(_text_of(value))
            padding = " " * (size - width(text))
            cells.append(padding + text if is_right else text + padding)
        out.write("  ".join(cells).rstrip(" ") + "\n")


class CsvPrinter:
    """Unlike the csv module, tells NULL from empty text, and quotes every line break in every Python."""

    def __init__(self, out: TextIO, escapes_formulas: bool) -> None:
        self._out = out
        self._is_terminal = out.isatty()
        self._escapes_formulas = escapes_formulas
        self._formula_count = 0
        self._first_formula = ""

    def print(self, names: list[str], rows: Iterator[Row]) -> None:
        for row in itertools.chain([names], rows):
            self._out.write(",".join(map(self._field, row)) + "\n")

    def warnings(self) -> list[str]:
        if not self._formula_count:
            return []
        return [
            f"{self._formula_count:,} of the values got an apostrophe, so that no spreadsheet program runs "
            f"them as formulas, such as {self._first_formula[:40]}; --raw leaves them as they are"
        ]

    def _field(self, value: Value) -> str:
        if not isinstance(value, str):
            return _text_of(value)
        if self._escapes_formulas and _FORMULA.match(value):
            self._formula_count += 1
            self._first_formula = self._first_formula or value
            value = "'" + value
        if self._is_terminal:
            value = printable(value)
        return '"' + value.replace('"', '""') + '"' if not value or _NEEDS_QUOTES.search(value) else value


def _json_of(value: Value) -> str:
    if isinstance(value, float) and math.isinf(value):
        return "9e999" if value > 0 else "-9e999"
    return json.dumps(_text_of(value) if isinstance(value, bytes) else value, ensure_ascii=False)


def print_json(names: list[str], rows: Iterator[Row], out: TextIO) -> None:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise Failure(f"{count} columns are named {sql_name(name)}, and JSON keeps one; rename them with AS")
    keys = [_json_of(name) + ":" for name in names]
    out.write("[")
    for number, row in enumerate(rows):
        members = ",".join(key + _json_of(value) for key, value in zip(keys, row))
        escaped = CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", members)
        out.write((",\n{" if number else "{") + escaped + "}")
    out.write("]\n")
