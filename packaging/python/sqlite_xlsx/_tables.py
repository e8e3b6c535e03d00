"""Creates a sheet's table when SQLite says that a statement misses it, so other sheets stay unread."""

from __future__ import annotations

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ._arguments import Option, Source
from ._failure import Failure
from ._problems import Problem
from ._source import Sheet, skips_bad_files
from ._text import sql_name, sql_text

_QUOTED = re.compile(r"""(?s)'[^']*'|`[^`]*`|\[[^]]*]|--[^\n]*|/\*.*?\*/|"((?:[^"]|"")*)\"""")
_ADDRESSES = re.compile(r"(?i)\$?[A-Z]{0,3}\$?\d*:\$?[A-Z]{0,3}\$?\d*")
# What a view misses that stands in for a name which several sources have.
_AMBIGUOUS = "ambiguous name "


def _with_strict_names(query: str) -> str:
    """The query with backticks for double quotes, which SQLite then can't take for text."""

    def requoted(match: re.Match[str]) -> str:
        return match[0] if match[1] is None else "`" + match[1].replace('""', '"').replace("`", "``") + "`"

    return _QUOTED.sub(requoted, query)


@dataclass
class Book:
    """A source, with the worksheets of each of its files."""

    source: Source
    files: dict[str, list[Sheet]]

    def __post_init__(self) -> None:
        self.names = {sheet.name.casefold(): sheet.name for sheets in self.files.values() for sheet in sheets}

    def has(self, table: str) -> bool:
        return table.casefold() in {*self.names, "t"}

    def is_meant(self, target: str, table: str) -> bool:
        """Whether the first word of --set-for means this table of this source."""
        schema, key = self.source.schema.casefold(), table.casefold()
        wanted = target.casefold()
        return wanted in (key, f"{schema}.{key}") or (wanted == schema and not self.has(target))


class Tables:
    def __init__(
        self,
        db: sqlite3.Connection,
        books: list[Book],
        options: list[Option],
        table_options: list[tuple[str, Option]],
    ) -> None:
        self._db = db
        self._books = books
        self._options = options
        self._table_options = table_options
        self._schemas = {"main", "temp"}
        # Each table's source, schema and name, under the name that SQLite missed.
        self.created: dict[str, tuple[Book, str, str]] = {}
        # SQLite would settle such a name by taking whichever source came first.
        for name, count in Counter(name for book in books for name in {*book.names, "t"}).items():
            if count > 1 and not name.startswith("sqlite_"):
                db.execute(f"CREATE VIEW {sql_name(name)} AS SELECT * FROM {sql_name(_AMBIGUOUS + name)}")

    def check(self, query: str) -> None:
        """Fails on a misspelt column, even in double quotes, and says which columns there are."""
        try:
            self.execute("EXPLAIN " + _with_strict_names(query)).close()
        except sqlite3.OperationalError as error:
            if not str(error).startswith("no such column: "):
                # Any other fault of the query shows when it runs, in the user's own spelling.
                return
            columns = "".join(f"; {name} has {self._columns_of(name)}" for name in self.created)
            raise Failure(f"{error}{columns}; text goes in single quotes") from error

    def execute(self, statement: str, parameters: Sequence[str] = ()) -> sqlite3.Cursor:
        while True:
            try:
                return self._db.execute(statement, parameters)
            except sqlite3.OperationalError as error:
                missing = re.fullmatch("(?s)no such table: (.*)", str(error))
                if not missing or missing[1] in self.created:
                    raise
            self._create(missing[1])

    def unused_options(self) -> list[str]:
        """The tables that were given options, and that the query did not name."""
        return sorted(
            target
            for target in {target for target, _ in self._table_options}
            if not any(book.is_meant(target, name) for book, _, name in self.created.values())
        )

    def name_for(self, problem: Problem) -> str:
        """The table of an entry as --set-for takes it. The log has no schema, so the file tells."""
        for book, _, name in self.created.values():
            if len(self._books) > 1 and name == problem.table_name and problem.file in book.files:
                return f"{book.source.schema}.{name}"
        return problem.table_name

    def _columns_of(self, table: str) -> str:
        _, schema, name = self.created[table]
        names = self._db.execute("SELECT name FROM pragma_table_info(?, ?)", [name, schema])
        return ", ".join(sql_name(name) for (name,) in names)

    def _find(self, missing: str) -> tuple[Book, str, str]:
        """SQLite's message has no quotes, so a dot in it may be part of a sheet's name."""
        name = missing.removeprefix(f"main.{_AMBIGUOUS}")
        owners = [book for book in self._books if book.has(name)]
        if len(owners) > 1:
            choices = " or ".join(f"{sql_name(book.source.schema)}.{sql_name(name)}" for book in owners)
            raise Failure(f"several sources have a table {name}; write {choices}, or quote a pattern")
        if owners:
            return owners[0], "main" if len(self._books) == 1 else owners[0].source.schema, name
        for book in self._books:
            schema = book.source.schema
            table = name[len(schema) + 1 :]
            if name.casefold().startswith(f"{schema.casefold()}.") and book.has(table):
                return book, name[: len(schema)], table
        sheets = ", ".join(
            f"{sql_name(book.source.schema)}." * (len(self._books) > 1) + sql_name(sheet)
            for book in self._books
            for sheet in book.names.values()
        )
        raise Failure(f"no such table: {name}; the sheets are {sheets}, and t is the first visible one")

    def _create(self, missing: str) -> None:
        book, schema, name = self._find(missing)
        key = name.casefold()
        own = [option for target, option in self._table_options if book.is_meant(target, name)]
        options = self._options + own
        if key in book.names:
            # A sheet's own name never leads to another sheet.
            options = [option for option in options if option.key != "sheet"]
            sheet = [self._named_sheet(book, key)]
        else:
            sheet = [] if any(map(_chooses_sheet, options)) else [_first_sheet(book)]
        arguments = ", ".join([sql_text(book.source.path), *sheet, *(option.sql for option in options)])
        try:
            if schema.casefold() not in self._schemas:
                self._db.execute("ATTACH ':memory:' AS ?", [schema])
                self._schemas.add(schema.casefold())
            self._db.execute(
                f"CREATE VIRTUAL TABLE {sql_name(schema)}.{sql_name(name)} USING xlsx({arguments})"
            )
        except sqlite3.OperationalError as error:
            raise Failure(str(error)) from error
        self.created[missing] = book, schema, name

    def _named_sheet(self, book: Book, key: str) -> str:
        # In a file that lacks it, a name with a wildcard would match other sheets.
        may_lack = skips_bad_files(self._db) and not set(key) & set("*?")
        for path, sheets in book.files.items():
            if all(sheet.name.casefold() != key for sheet in sheets) and not may_lack:
                raise Failure(f"{path} has no sheet {sql_name(book.names[key])}")
        return f"sheet={sql_text(book.names[key])}"


def _first_sheet(book: Book) -> str:
    firsts = []
    for path, sheets in book.files.items():
        visible = [sheet for sheet in sheets if sheet.is_visible]
        if not visible:
            raise Failure(f"{path} has no visible worksheet; name a sheet in place of t")
        firsts.append(visible[0])
    if len({sheet.position for sheet in firsts}) == 1:
        return f"sheet={firsts[0].position}"
    if len({sheet.name.casefold() for sheet in firsts}) == 1:
        return f"sheet={sql_text(firsts[0].name)}"
    raise Failure("the files' first visible sheets differ in name and position; choose with --set sheet=")


def _chooses_sheet(option: Option) -> bool:
    return option.key == "sheet" or (option.key == "range" and not _ADDRESSES.fullmatch(str(option.value)))
