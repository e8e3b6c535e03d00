"""Words the log for a person: one warning for each kind of entry, with its advice as arguments."""

from __future__ import annotations

import re
import sqlite3

from ._problems import Problem, logged_problems
from ._system import shell_word
from ._tables import Tables
from ._text import sql_name

# What differs between messages of one kind.
_PARTICULARS = re.compile(r"'(?:[^']|'')*'|#[A-Z/]+|[-\d.:]+")
_COLUMNS_SHOWN = 3


def logged_warnings(db: sqlite3.Connection, tables: Tables, shows_all: bool) -> list[str]:
    groups: dict[tuple[str, ...], list[Problem]] = {}
    for problem in logged_problems(db):
        is_confirmed_skip = (problem.code, problem.action) == ("layout", "skipped") and not problem.is_warning
        # An entry that failed the statement is in the error already.
        if is_confirmed_skip or problem.action == "failed":
            continue
        entry = problem._replace(table_name=tables.name_for(problem))
        kind = entry.table_name, entry.column_name or "", entry.code, entry.action, entry.fix or ""
        groups.setdefault((*kind, _PARTICULARS.sub("", entry.message)), []).append(entry)
    warnings = []
    columns_shown: dict[tuple[str, ...], set[str]] = {}
    held_back: dict[tuple[str, ...], list[Problem]] = {}
    for (table, column, code, action, *_), entries in groups.items():
        shown = columns_shown.setdefault((table, code, action), set())
        if column and len(shown) < _COLUMNS_SHOWN:
            shown.add(column)
        if shows_all or not column or column in shown:
            warnings.append(_warning(entries, len(tables.created)))
        else:
            held_back.setdefault((table, code, action), []).extend(entries)
    for (table, code, action), entries in held_back.items():
        columns = len({entry.column_name for entry in entries})
        warnings.append(
            f"{table}: {len(entries):,} more ({code}, {action}) in {columns:,} other "
            f"{'column' if columns == 1 else 'columns'}; --all-warnings shows them"
        )
    return warnings


def _warning(entries: list[Problem], table_count: int) -> str:
    first = entries[0]
    cell = "!".join(filter(None, [first.sheet, first.address]))
    if len(entries) > 1:
        cell = f"{cell} and {len(entries) - 1:,} more".lstrip()
    column = first.column_name and f"column {sql_name(first.column_name)}"
    place = ", ".join(filter(None, [first.file, cell, column])) or first.table_name
    outcome = "" if first.code in ("layout", "ambiguous", "too_many") else f" ({first.action})"
    message, fix = first.message, first.fix
    if fix:
        flag = "--set" if table_count == 1 else f"--set-for {shell_word(first.table_name)}"
        before, found, after = message.rpartition(fix)
        advice = f"{flag} {shell_word(fix)}"
        message = before + advice + after if found else f"{message}; try {advice}"
        # A shell would run a backtick that is pasted with the advice, and its own quotes set the advice off.
        message = message.replace(f"`{advice}`", advice)
    return f"{place}{outcome}: {message}"
