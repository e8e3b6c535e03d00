"""Turns the arguments of `read` and `write` into what SQL takes."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import IO, Union

from ._connection import StrPath
from ._problems import Error
from ._text import sql_name, sql_text

Source = Union[StrPath, bytes, bytearray, memoryview, IO[bytes]]

_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]""")
_BRACKETED = re.compile(r"\([^()]*\)|<[^<>()]*>")
_BREAKS_OUT = re.compile(r"""['"`\[;]|--|/\*""")


def path_or_bytes(source: Source) -> str | bytes:
    if isinstance(source, (str, os.PathLike)):
        return os.fsdecode(source)
    content = source.read() if hasattr(source, "read") else source
    if not isinstance(content, (bytes, bytearray, memoryview)):
        raise Error(f"a workbook is a path, bytes or a file opened with 'rb', not {type(source).__name__}")
    return bytes(content)


def sql_value(key: str, value: object) -> str | int:
    """The value of an option, a setting or a key."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, (float, Decimal, date, time, os.PathLike)):
        return str(value)
    try:
        plain = _for_json(value)
        if isinstance(plain, (list, dict)):
            return json.dumps(plain, default=_for_json, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"{key}: {error}") from None
    return sql_value(key, plain)


def _for_json(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (list, tuple, set, frozenset)):
        return list(value)
    if isinstance(value, (date, time, os.PathLike)):
        return str(value)
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a value of type {type(value).__name__} can't be given")


def option_sql(key: str, value: str | int) -> str:
    if not re.fullmatch(r"\w+", key):
        raise Error(f"{key!r} is not the name of an option")
    return f"{key}={sql_text(value) if isinstance(value, str) else int(value)}"


def column_sql(name: str, declaration: str) -> str:
    """`declaration` is a type with any clauses. It can't reach beyond its own column."""
    if not isinstance(declaration, str):
        raise Error(f"column {sql_name(name)}: give its type as text, such as 'TEXT' or 'DECIMAL(12,2)'")
    bare = _QUOTED.sub(" ", declaration)
    is_sound = not _BREAKS_OUT.search(bare)
    while _BRACKETED.search(bare):
        bare = _BRACKETED.sub(" ", bare)
    if not is_sound or set(bare) & set(",()"):
        raise Error(f"column {sql_name(name)}: {declaration!r} is not the type of one column")
    return f"{sql_name(name)} {declaration}"
