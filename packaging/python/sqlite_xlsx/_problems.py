"""The log, as records, as a warning and as an exception."""

from __future__ import annotations

import sqlite3
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple


class Problem(NamedTuple):
    """An entry of `xlsx_problems`. The last three are its hidden columns."""

    table_name: str
    file: str | None
    sheet: str | None
    address: str | None
    row_number: int | None
    column_name: str | None
    value: int | float | str | bytes | None
    code: str
    action: str
    message: str
    fix: str | None
    reason: str
    is_warning: bool


class Error(sqlite3.OperationalError):
    """A failure, and its place as far as that is known. `reason` is for whoever sent the file."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        sheet: str | None = None,
        address: str | None = None,
        reason: str | None = None,
    ) -> None:
        super().__init__(message)
        self.file = file
        self.sheet = sheet
        self.address = address
        self.reason = reason or message


class ProblemWarning(UserWarning):
    """A read or a write guessed, doubted or changed something that nobody asked it to."""


def logged_problems(db: sqlite3.Connection) -> list[Problem]:
    rows = db.execute("SELECT *, _fix, _reason, _is_warning FROM xlsx_problems")
    return [Problem._make([*entry, bool(is_warning)]) for *entry, is_warning in rows]


@contextmanager
def placed_errors(db: sqlite3.Connection, file: str | None) -> Iterator[None]:
    """Turns a failure into an Error. `file` is blamed unless the log knows better."""
    try:
        yield
    except Error:
        raise
    except (sqlite3.Error, UnicodeEncodeError, OverflowError) as error:
        failures = [problem for problem in logged_problems(db) if problem.action == "failed"]
        if not failures:
            raise Error(str(error), file) from None
        last = failures[-1]
        reason = "; ".join(problem.reason for problem in failures)
        raise Error(str(error), last.file or file, last.sheet, last.address, reason) from None


def warn_of(problems: Sequence[Problem], where_to_look: str) -> None:
    """One warning for them all, which points at the line that called the package."""
    found = [problem for problem in problems if problem.is_warning or problem.code == "too_many"]
    if not found:
        return
    first = found[0]
    place = ", ".join(filter(None, [first.file, "!".join(filter(None, [first.sheet, first.address]))]))
    count = "1 warning" if len(found) == 1 else f"{len(found):,} warnings"
    text = f"{count}{where_to_look}. The first: {place}{place and ': '}{first.message}"
    warnings.warn(text, ProblemWarning, stacklevel=3)
