"""Usage: account_for_rows.py EXTENSION FOLDER

Reads each sheet of each workbook in a folder with no option. Every filled row must be the header, a
row of the table, or named in xlsx_problems, perhaps by an entry that covers a run of rows or all below it;
and xlsx_ddl must recreate the same rows. It needs a Python that can load extensions.
"""

import math
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

SPACES = "".join(chr(code) for code in range(0x3001) if chr(code).isspace())


def quote(text):
    return "'" + str(text).replace("'", "''") + "'"


def fault_in(db, book, sheet):
    db.execute("DROP TABLE IF EXISTS t")
    db.execute(
        f"CREATE VIRTUAL TABLE t USING xlsx({quote(book)}, sheet={quote(sheet)}, max_problems=9999999)"
    )
    rows = db.execute("SELECT _row, * FROM t").fetchall()
    filled = db.execute(
        "SELECT row_number FROM xlsx_cells(?, ?) WHERE trim(value, ?) <> ''", (str(book), sheet, SPACES)
    )
    logged = db.execute(
        "SELECT row_number, message FROM xlsx_problems WHERE table_name = 't' AND code = 'layout'"
    ).fetchall()
    end = min((row for row, message in logged if "with all below it" in message), default=math.inf)
    if rows and rows[-1][0] >= end:
        return f"row {rows[-1][0]} is given, though the log leaves out all from row {end}"
    given = {row[0] for row in rows}
    named = {row for row, _ in logged}
    for first, message in logged:
        if last := re.search(r"down to row (\d+)", message):
            run = range(first, int(last[1]) + 1)
            if not given.isdisjoint(run):
                return f"a row from {first} to {last[1]} is given, though the log leaves them out"
            named.update(run)
    rest = sorted({row for (row,) in filled if row < end} - given - named)
    (ddl,) = db.execute("SELECT xlsx_ddl('t')").fetchone()
    if len(rest) > (0 if "header=false" in ddl else 1) or (rest and rows and rest[0] > rows[0][0]):
        return f"rows {rest[:10]} are not accounted for"
    db.execute("DROP TABLE t")
    db.execute(ddl)
    return None if db.execute("SELECT _row, * FROM t").fetchall() == rows else "xlsx_ddl gives other rows"


def main(extension, folder):
    passed = failed = 0
    for book in sorted(Path(folder).rglob("*.xl[st][xm]")):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.enable_load_extension(True)
            db.load_extension(extension)
            # NOW() must give the same in both reads.
            db.execute("SELECT xlsx_config('now', '2026-01-01 00:00:00')")
            for (sheet,) in db.execute(
                "SELECT name FROM xlsx_sheets(?) WHERE kind = 'worksheet'", (str(book),)
            ).fetchall():
                fault = fault_in(db, book, sheet)
                if fault:
                    print(f"FAIL {book}, {sheet}: {fault}")
                passed, failed = passed + (not fault), failed + bool(fault)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
