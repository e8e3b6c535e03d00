"""Creates a sheet's table when SQLite says that a statement misses it, so other sheets stay unread."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Sequence

from ._arguments import Option
from ._failure import Failure
from ._source import Sheet, skips_bad_files
from ._text import sql_name, sql_text

_QUOTED = re.compile(r"""(?s)'[^']*'|`[^`]*`|\[[^]]*]|--[^\n]*|/\*.*?\*/|"((?:[^"]|"")*)\"""")
_ADDRESSES = re.compile(r"(?i)\$?[A-Z]{0,3}\$?\d*:\$?[A-Z]{0,3}\$?\d*")


def _with_strict_names(query: str) -> str:
    """The query with backticks for double quotes, which SQLite then can't take for text."""

    def requoted(match: re.Match[str]) -> str:
        return match[0] if match[1] is None else "`" + match[1].replace('""', '"').replace("`", "``") + "`"

    return _QUOTED.sub(requoted, query)


class Tables:
    def __init__(
        self,
        db: sqlite3.Connection,
        source: str,
        files: dict[str, list[Sheet]],
        options: list[Option],
        table_options: list[tuple[str, Option]],
    ) -> None:
        self._db = db
        self._source = source
        self._files = files
        self._options = options
        self._table_options = table_options
        self._names = {sheet.name.casefold(): sheet.name for sheets in files.values() for sheet in sheets}
        self.created: list[str] = []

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
        created = {name.casefold() for name in self.created}
        return sorted({name for name, _ in self._table_options if name.casefold() not in created})

    def _columns_of(self, table: str) -> str:
        names = self._db.execute("SELECT name FROM pragma_table_info(?)", [table])
        return ", ".join(sql_name(name) for (name,) in names)

    def _create(self, name: str) -> None:
        key = name.casefold()
        options = self._options + [option for table, option in self._table_options if table.casefold() == key]
        if key in self._names:
            # A sheet's own name never leads to another sheet.
            options = [option for option in options if option.key != "sheet"]
            sheet = [self._named_sheet(key)]
        elif key == "t":
            sheet = [] if any(map(_chooses_sheet, options)) else [self._first_sheet()]
        else:
            names = ", ".join(map(sql_name, self._names.values()))
            raise Failure(f"no such table: {name}; the sheets are {names}, and t is the first visible one")
        arguments = ", ".join([sql_text(self._source), *sheet, *(option.sql for option in options)])
        try:
            self._db.execute(f"CREATE VIRTUAL TABLE {sql_name(name)} USING xlsx({arguments})")
        except sqlite3.OperationalError as error:
            raise Failure(str(error)) from error
        self.created.append(name)

    def _named_sheet(self, key: str) -> str:
        # In a file that lacks it, a name with a wildcard would match other sheets.
        may_lack = skips_bad_files(self._db) and not set(key) & set("*?")
        for path, sheets in self._files.items():
            if all(sheet.name.casefold() != key for sheet in sheets) and not may_lack:
                raise Failure(f"{path} has no sheet {sql_name(self._names[key])}")
        return f"sheet={sql_text(self._names[key])}"

    def _first_sheet(self) -> str:
        firsts = []
        for path, sheets in self._files.items():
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
