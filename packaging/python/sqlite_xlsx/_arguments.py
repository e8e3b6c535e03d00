"""The command line, checked."""

from __future__ import annotations

import argparse
import glob
import os
import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import NoReturn

from ._failure import Failure
from ._keywords import option_sql

PASSWORD_VARIABLE = "SQLITE_XLSX_PASSWORD"
DESCRIPTION = """Shows what a workbook holds, or runs SQL on it. Each sheet is a table under its
own name, and t is the first visible one. Of several workbooks, each is a schema that
is named after its file, or as NAME=WORKBOOK says."""
EXAMPLES = f"""examples:
  sqlite-xlsx book.xlsx
  sqlite-xlsx book.xlsx "SELECT region, sum(total) FROM Orders GROUP BY 1"
  sqlite-xlsx book.xlsx "SELECT * FROM [Price list]" --json
  sqlite-xlsx book.xlsx --csv --set header=3 --set locale=de-DE > book.csv
  sqlite-xlsx "sales/*.xlsx" "SELECT _file, * FROM t" -o report.xlsx
  sqlite-xlsx erp.xlsx bank.csv "SELECT id FROM erp.Orders EXCEPT SELECT id FROM bank.t"

A password is taken from {PASSWORD_VARIABLE}, or asked for on a terminal.
Warnings go to standard error. A failure exits with 1."""

_PAIR = re.compile(r"(?s)\s*(\w+)\s*=(.*)")
_STRING = r"'(?:[^']|'')*'"
# What follows the first value where one argument holds several options.
_MORE = re.compile(rf"(?s)(?:{_STRING}|[\w.-]+)\s*,\s*\w+\s*=.*")
_NAMED = re.compile(r"(?s)(\w[\w -]*)=(.+)")
_STARTS_AS_SQL = re.compile(r"(?i)\s*(--|/\*\s|(select|with|values|explain|pragma|create|insert)[\s(*])")
_ENDS_AS_PATH = re.compile(r"(\.[A-Za-z]\w*|[*?\]])\Z")


@dataclass(frozen=True)
class Source:
    schema: str
    path: str


def _is_on_disk(text: str) -> bool:
    return os.path.lexists(text) or next(glob.iglob(text), None) is not None


def _is_source(text: str) -> bool:
    if os.path.lexists(text):
        return True
    return not _STARTS_AS_SQL.match(text) and bool(_ENDS_AS_PATH.search(text) or _NAMED.fullmatch(text))


def _parse_source(text: str) -> Source:
    named = _NAMED.fullmatch(text)
    if named and not _is_on_disk(text):
        return Source(named[1], named[2])
    # A pattern goes by what comes before its first wildcard, as both `sales/*.xlsx` and `sales-*.xlsx` do.
    start = text if os.path.lexists(text) else re.split(r"[*?[]", text)[0].rstrip("-_ .")
    return Source(PurePath(re.sub(r"(?i)\.gz\Z", "", start)).stem or "files", text)


@dataclass(frozen=True)
class Option:
    """Arguments for a table. A lone `key=value` also has its two parts; anything else has empty ones."""

    sql: str
    key: str = ""
    value: str | int = ""


def parse_option(text: str) -> Option:
    """Takes a value with its SQL quotes, or without, since a shell removes them."""
    pair = _PAIR.fullmatch(text)
    if not pair or _MORE.fullmatch(pair[2]):
        return Option(text)
    key, value = pair[1].lower(), pair[2]
    if re.fullmatch("0|[1-9][0-9]{0,17}", value):
        return Option(option_sql(key, int(value)), key, int(value))
    if re.fullmatch(_STRING, value):
        value = value[1:-1].replace("''", "'")
    return Option(option_sql(key, value), key, value)


class Arguments(argparse.Namespace):
    words: list[str]
    sources: list[Source]
    query: str | None
    csv: bool
    json: bool
    output: str | None
    overwrite: bool
    raw: bool
    version: bool
    all_warnings: bool
    options: list[Option]
    table_options: list[list[str]]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"{message}; see sqlite-xlsx --help")


def _parser() -> _Parser:
    parser = _Parser(
        prog="sqlite-xlsx",
        usage="%(prog)s WORKBOOK... [QUERY] [options]",
        description=DESCRIPTION,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "words",
        metavar="WORKBOOK... [QUERY]",
        nargs="*",
        default=[],
        help="files, or patterns in quotes, and one SQL statement; without that, a preview",
    )
    add("--version", action="store_true", help="print the release")
    add_format = parser.add_mutually_exclusive_group().add_argument
    add_format("--csv", action="store_true", help="print CSV")
    add_format("--json", action="store_true", help="print a JSON array of objects")
    add_format("-o", "--output", metavar="FILE.xlsx", help="write a workbook")
    add("--overwrite", action="store_true", help="let -o replace a file")
    add("--raw", action="store_true", help="in CSV, put no ' before text that looks like a formula")
    add("--all-warnings", action="store_true", help="show a warning for every column that has it")
    add(
        "--set",
        dest="options",
        metavar="OPTION",
        type=parse_option,
        action="append",
        default=[],
        help="a table option, a setting or a column definition, for every table",
    )
    add(
        "--set-for",
        dest="table_options",
        metavar=("TABLE", "OPTION"),
        nargs=2,
        action="append",
        default=[],
        help="the same, for one table or one schema",
    )
    return parser


def _check_schemas(sources: list[Source]) -> None:
    owners = {"main": "SQLite's own schema", "temp": "SQLite's own schema"}
    for source in sources:
        if owner := owners.get(source.schema.casefold()):
            raise Failure(
                f"{source.path} and {owner} are both named {source.schema}; "
                f"name one, as in other={source.path}"
            )
        owners[source.schema.casefold()] = source.path


def parse_arguments() -> Arguments:
    parser = _parser()
    arguments = parser.parse_intermixed_args(namespace=Arguments())
    if arguments.version:
        return arguments
    if not arguments.words:
        parser.error("give a WORKBOOK")
    first, *rest = arguments.words
    arguments.query = rest.pop() if rest and not _is_source(rest[-1]) else None
    if not all(map(_is_source, rest)):
        parser.error("give workbooks and then one query; put quotes around the query, and around a pattern")
    arguments.sources = [_parse_source(text) for text in (first, *rest)]
    if rest:
        _check_schemas(arguments.sources)
    if arguments.query is not None and not arguments.query.strip():
        parser.error("the query is empty")
    if arguments.overwrite and arguments.output is None:
        parser.error("--overwrite goes with -o")
    if arguments.raw and not arguments.csv:
        parser.error("--raw goes with --csv")
    if arguments.output is not None and not arguments.output.lower().endswith((".xlsx", ".xlsm")):
        parser.error("-o takes a name that ends in .xlsx; for text, use --csv > FILE or --json > FILE")
    if arguments.query is None and (arguments.csv or arguments.json or arguments.output):
        arguments.query = "SELECT * FROM t"
    return arguments
