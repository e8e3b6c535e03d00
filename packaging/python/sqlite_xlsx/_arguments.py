"""The command line, checked."""

from __future__ import annotations

import argparse
import os
import re
from dataclasses import dataclass
from typing import NoReturn

from ._failure import Failure
from ._text import sql_text

PASSWORD_VARIABLE = "SQLITE_XLSX_PASSWORD"
DESCRIPTION = """Shows what a workbook holds, or runs SQL on it. Each sheet is a table under its
own name, and t is the first visible one."""
EXAMPLES = f"""examples:
  sqlite-xlsx book.xlsx
  sqlite-xlsx book.xlsx "SELECT region, sum(total) FROM Orders GROUP BY 1"
  sqlite-xlsx book.xlsx "SELECT * FROM [Price list]" --json
  sqlite-xlsx book.xlsx --csv --set header=3 --set locale=de-DE > book.csv
  sqlite-xlsx "sales/*.xlsx" "SELECT _file, * FROM t" -o report.xlsx

A password is taken from {PASSWORD_VARIABLE}, or asked for on a terminal.
Warnings go to standard error. A failure exits with 1."""

_PAIR = re.compile(r"(?s)\s*(\w+)\s*=(.*)")
_STRING = r"'(?:[^']|'')*'"
# What follows the first value where one argument holds several options.
_MORE = re.compile(rf"(?s)(?:{_STRING}|[\w.-]+)\s*,\s*\w+\s*=.*")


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
        return Option(f"{key}={value}", key, int(value))
    if re.fullmatch(_STRING, value):
        value = value[1:-1].replace("''", "'")
    return Option(f"{key}={sql_text(value)}", key, value)


class Arguments(argparse.Namespace):
    source: str
    query: str | None
    csv: bool
    json: bool
    output: str | None
    overwrite: bool
    raw: bool
    all_warnings: bool
    options: list[Option]
    table_options: list[list[str]]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"{message}; see sqlite-xlsx --help")


def _parser() -> _Parser:
    parser = _Parser(
        prog="sqlite-xlsx",
        usage="%(prog)s WORKBOOK [QUERY] [options]",
        description=DESCRIPTION,
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("source", metavar="WORKBOOK", help="a file, or a pattern in quotes")
    add("query", metavar="QUERY", nargs="?", help="one SQL statement; without it, a preview")
    add("surplus", nargs="*", default=[], help=argparse.SUPPRESS)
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
        help="the same, for one table",
    )
    return parser


def parse_arguments() -> Arguments:
    parser = _parser()
    arguments = parser.parse_intermixed_args(namespace=Arguments())
    if arguments.surplus or (arguments.query and os.path.isfile(arguments.query)):
        parser.error("give one workbook and one query; put quotes around the query, and around a pattern")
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
