"""The command sqlite-xlsx."""

from __future__ import annotations

import io
import json
import os
import signal
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

import sqlite_xlsx

from ._arguments import Arguments, Option, parse_arguments, parse_option
from ._connection import configure, connect, setting_keys
from ._failure import Failure
from ._output import CsvPrinter, print_json, print_table
from ._source import open_files
from ._system import is_broken_pipe
from ._tables import Book, Tables
from ._text import printable
from ._warnings import logged_warnings

_STEPS_BETWEEN_SIGNAL_CHECKS = 1000
# What a shell reports for SIGPIPE, which Windows does not have.
_BROKEN_PIPE_STATUS = 141


def _tell(kind: str, message: str) -> None:
    print(f"{kind}: {printable(message)}", file=sys.stderr)


def _apply_settings(db: sqlite3.Connection, options: list[Option]) -> list[Option]:
    """Gives settings to the connection, so that a preview and an export obey them too. Returns the rest."""
    settings = setting_keys(db)
    if sys.stderr.isatty():
        configure(db, "progress", "on")
    for option in options:
        if option.key in settings:
            configure(db, option.key, option.value)
    return [option for option in options if option.key not in settings]


def _preview(
    db: sqlite3.Connection, books: list[Book], options: list[Option], table_options: list[tuple[str, Option]]
) -> None:
    unused = {target for target, _ in table_options}

    def page(path: str, sheet: int | None, own: list[Option]) -> str:
        definition = ", ".join(option.sql for option in options + own)
        return str(db.execute("SELECT xlsx_preview(?, ?, ?)", [path, sheet, definition]).fetchone()[0])

    def pages_by_sheet(book: Book, path: str) -> Iterator[str]:
        chosen = [str(option.value).casefold() for option in options if option.key == "sheet"]
        visible = [sheet for sheet in book.files[path] if sheet.is_visible]
        named = [
            sheet for sheet in book.files[path] if {sheet.name.casefold(), str(sheet.position)} & {*chosen}
        ]
        for number, sheet in enumerate(named or visible):
            names = [sheet.name, *(["t"] if number == 0 and "t" not in book.names else [])]
            own = [pair for pair in table_options if any(book.is_meant(pair[0], name) for name in names)]
            unused.difference_update(target for target, _ in own)
            text = page(path, sheet.position, [option for _, option in own])
            # Each starts with the list of sheets.
            yield (text[text.index("\n== ") :] if number else text).rstrip("\n")

    files = [(book, path) for book in books for path in book.files]
    for number, (book, path) in enumerate(files):
        text = "\n".join(pages_by_sheet(book, path)) if table_options else page(path, None, [])
        if number:
            print()
        print("\n".join(map(printable, text.rstrip("\n").split("\n"))))
    for target in sorted(unused):
        _tell("warning", f"--set-for {target} did nothing, because the preview shows no such table")


def _file_on_disk(source: str) -> Path:
    """For a path that goes on into a zip, that zip."""
    return next(path for path in [Path(source), *Path(source).parents] if path.exists())


def _check_output(path: str, inputs: Iterable[str], may_overwrite: bool) -> None:
    if not os.path.exists(path):
        return
    if any(os.path.samefile(path, _file_on_disk(source)) for source in inputs):
        raise Failure(f"{path} is one of the files to read; write to another")
    if not may_overwrite:
        raise Failure(f"{path} exists; --overwrite replaces it")


def _export(tables: Tables, query: str, path: str) -> None:
    (result,) = tables.execute("SELECT xlsx_export(?, ?, 'overwrite', 'on')", [query, path]).fetchone()
    count = json.loads(result)["written"]
    print(f"{printable(path)}: {count:,} {'row' if count == 1 else 'rows'}")


def _answer(db: sqlite3.Connection, tables: Tables, query: str, arguments: Arguments) -> None:
    csv = CsvPrinter(sys.stdout, escapes_formulas=not arguments.raw)
    try:
        tables.check(query)
        if arguments.output:
            _export(tables, query, arguments.output)
        elif (rows := tables.execute(query)).description:
            names = [column[0] for column in rows.description]
            if arguments.csv:
                csv.print(names, rows)
            else:
                (print_json if arguments.json else print_table)(names, rows, sys.stdout)
        sys.stdout.flush()
        for name in tables.unused_options():
            _tell("warning", f"--set-for {name} did nothing, because the query names no such table")
    finally:
        # They also hold for the rows printed before a failure, and often explain it.
        if not _Interrupt.has_come:
            for warning in logged_warnings(db, tables, arguments.all_warnings) + csv.warnings():
                _tell("warning", warning)


class _Interrupt:
    """Ctrl-C. An exception that is raised while SQLite runs comes out as some other error."""

    has_come = False

    @classmethod
    def handle(cls, *_: object) -> None:
        cls.has_come = True
        raise KeyboardInterrupt


def _run(arguments: Arguments) -> None:
    if arguments.version:
        print("sqlite-xlsx", sqlite_xlsx.__version__)
        return
    db = connect(isolation_level=None)
    # Python handles a signal only while Python code runs.
    db.set_progress_handler(lambda: _Interrupt.has_come, _STEPS_BETWEEN_SIGNAL_CHECKS)
    options = _apply_settings(db, arguments.options)
    skipped: dict[str, str] = {}
    books = [Book(source, open_files(db, source.path, skipped.__setitem__)) for source in arguments.sources]
    table_options = [(table, parse_option(text)) for table, text in arguments.table_options]
    if arguments.query is None:
        for fault in skipped.values():
            _tell("warning", fault)
        _preview(db, books, options, table_options)
        return
    if arguments.output:
        inputs = [path for book in books for path in book.files]
        _check_output(arguments.output, [*inputs, *skipped], arguments.overwrite)
    _answer(db, Tables(db, books, options, table_options), arguments.query, arguments)


def _drop_unwritten_output() -> None:
    """Keeps Python from trying again at exit, and complaining."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> int:
    signal.signal(signal.SIGINT, _Interrupt.handle)
    try:
        arguments = parse_arguments()
        encoding = "utf-8" if arguments.csv or arguments.json else None
        # Windows would otherwise add a carriage return to each line break inside a value.
        cast(io.TextIOWrapper, sys.stdout).reconfigure(
            encoding=encoding, errors="backslashreplace", newline="\n"
        )
        _run(arguments)
        sys.stdout.flush()
        return 0
    except OSError as error:
        _drop_unwritten_output()
        if is_broken_pipe(error):
            return _BROKEN_PIPE_STATUS
        _tell("error", str(error))
    except UnicodeEncodeError:
        _tell("error", "an argument or the password is not valid UTF-8")
    except MemoryError:
        _tell("error", "out of memory")
    except (Failure, sqlite3.Error, sqlite3.Warning, KeyboardInterrupt) as error:
        if _Interrupt.has_come:
            return 128 + signal.SIGINT
        _tell("error", str(error))
    return 1
