"""The installed wheel with the real pandas, polars, pyarrow and SQLAlchemy."""

import contextlib
import sys
import unittest
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import numpy
import pandas
import polars
import pyarrow
import sqlite_xlsx

sys.path.append(str(Path(__file__).absolute().parents[1] / "shell"))
from python_package import code_in_manual  # noqa: E402
from shell import scratch_project  # noqa: E402

# Each column's declaration, text and value, and its type in pandas, polars and Arrow.
COLUMNS = {
    "flag": ("BOOLEAN", "yes", True, "boolean", polars.Boolean, "bool"),
    "small": ("SMALLINT", "7", 7, "Int16", polars.Int16, "int16"),
    "large": ("BIGINT", str(2**62 + 1), 2**62 + 1, "Int64", polars.Int64, "int64"),
    "real": ("DOUBLE", "0.1", 0.1, "float64", polars.Float64, "double"),
    "price": ("DECIMAL(30,2)", "1.1", Decimal("1.10"), "object", polars.Decimal(30, 2), "decimal128(30, 2)"),
    "bare": ("DECIMAL", "0.125", Decimal("0.125"), "object", polars.Decimal(38, 3), "decimal128(38, 3)"),
    "day": ("DATE", "9999-12-31", date(9999, 12, 31), "datetime64[us]", polars.Date, "date32[day]"),
    "clock": ("TIME", "09:30:00.250", time(9, 30, 0, 250000), "object", polars.Time, "time64[us]"),
    "at": (
        "TIMESTAMP",
        "2026-01-05 09:30",
        datetime(2026, 1, 5, 9, 30),
        "datetime64[us]",
        polars.Datetime("us"),
        "timestamp[us]",
    ),
    "zoned": (
        "TIMESTAMPTZ",
        "2026-01-05 09:30+02:00",
        datetime(2026, 1, 5, 7, 30, tzinfo=UTC),
        "datetime64[us, UTC]",
        polars.Datetime("us", "UTC"),
        "timestamp[us, tz=UTC]",
    ),
    "span": (
        "DURATION",
        "30:00:00",
        timedelta(hours=30),
        "timedelta64[us]",
        polars.Duration("us"),
        "duration[us]",
    ),
    "zip": ("TEXT", "00501", "00501", "string", polars.String, "string"),
}
_, TEXTS, VALUES, IN_PANDAS, IN_POLARS, IN_ARROW = map(list, zip(*COLUMNS.values()))


def read(*rows):
    text = "".join(",".join(row) + "\n" for row in [COLUMNS, *rows])
    columns = {name: facts[0] for name, facts in COLUMNS.items()}
    return sqlite_xlsx.read(text.encode(), columns=columns, header=1, footer=0, on_error="keep")


def cells(book):
    with contextlib.closing(sqlite_xlsx.connect()) as db:
        return db.execute("SELECT type, value FROM xlsx_cells(?) WHERE row_number = 2", [book]).fetchall()


class Frames(unittest.TestCase):
    def test_types_hold_with_values_with_misfits_and_with_no_rows(self):
        for rows in ([TEXTS], [TEXTS, ["TBD"] * len(TEXTS)], []):
            sheet = read(*rows)
            skip = [] if rows else ["bare"]
            for found, wanted in (
                (map(str, sheet.to_pandas().dtypes), IN_PANDAS),
                (sheet.to_polars().dtypes, IN_POLARS),
                (map(str, sheet.to_arrow().schema.types), IN_ARROW),
            ):
                pairs = zip(COLUMNS, found, wanted, strict=True)
                self.assertEqual([pair for pair in pairs if pair[1] != pair[2] and pair[0] not in skip], [])

    def test_values(self):
        sheet = read(TEXTS, ["TBD"] * len(TEXTS))
        rows = [VALUES, [None] * (len(VALUES) - 1) + ["TBD"]]
        self.assertEqual(list(map(list, sheet)), rows)
        self.assertEqual(list(map(list, sheet.to_polars().rows())), rows)
        self.assertEqual([list(row.values()) for row in sheet.to_arrow().to_pylist()], rows)
        frame = sheet.to_pandas()
        self.assertEqual(frame.assign(day=frame["day"].dt.date).iloc[0].tolist(), VALUES)
        self.assertEqual(
            (frame.iloc[1].isna().sum(), len(sheet.problems)), (len(VALUES) - 1, len(VALUES) - 1)
        )

    def test_a_column_of_any_type(self):
        book = sqlite_xlsx.write([{"a": 1, "b": 1}, {"a": 2.5, "b": "x"}])
        sheet = sqlite_xlsx.read(book, columns={"a": "ANY", "b": "ANY"})
        self.assertEqual(sheet.to_pandas()["b"].tolist(), [1, "x"])
        self.assertEqual(sheet.to_polars().rows(), [(1.0, "1"), (2.5, "x")])
        self.assertEqual(sheet.to_arrow().to_pydict(), {"a": [1.0, 2.5], "b": ["1", "x"]})

    def test_every_frame_is_written_alike(self):
        sheet = read(TEXTS, ["TBD"] * len(TEXTS))
        books = []
        for frame in (
            sheet,
            sheet.to_pandas(),
            sheet.to_polars(),
            sheet.to_polars().lazy(),
            sheet.to_arrow(),
        ):
            with self.assertWarnsRegex(sqlite_xlsx.ProblemWarning, "^1 warning.*15 digits"):
                books.append(sqlite_xlsx.write(frame))
        kinds = "boolean number text number number number date time timestamp timestamp duration text"
        self.assertEqual([kind for kind, _ in cells(books[0])], kinds.split())
        self.assertEqual(len(set(books)), 1)

    def test_only_a_named_index_is_written(self):
        frame = pandas.DataFrame({"k": pandas.Categorical(["2026-01-05"]), 7: [1.5]}, index=[4])
        wanted = [("text", "2026-01-05"), ("number", 1.5)]
        self.assertEqual(cells(sqlite_xlsx.write(frame)), wanted)
        self.assertEqual(cells(sqlite_xlsx.write(frame.set_index("k"))), wanted)
        self.assertEqual(cells(sqlite_xlsx.write(frame.set_index("k", append=True)[7])), wanted)

    def test_scalars_of_the_libraries_in_dicts(self):
        row = [
            numpy.bool_(True),
            numpy.datetime64("2026-01-05T09:30", "ns"),
            pandas.NA,
            pandas.NaT,
            numpy.int8(3),
        ]
        wanted = [("boolean", 1), ("timestamp", "2026-01-05 09:30:00"), ("number", 3)]
        self.assertEqual(cells(sqlite_xlsx.write([dict(enumerate(row))])), wanted)

    def test_narrow_floats_keep_their_shortest_digits(self):
        table = pyarrow.table({"x": pyarrow.array([0.1, None], "float32")})
        for frame in (table, table.to_pandas(), polars.from_arrow(table)):
            self.assertEqual(cells(sqlite_xlsx.write(frame)), [("number", 0.1)])

    def test_the_manuals_examples(self):
        with scratch_project() as folder, contextlib.chdir(folder):
            example = {"print": lambda problems: self.assertEqual(problems, [("E7", "TBD")])}
            exec(code_in_manual("python", "to_pandas"), example)
            self.enterContext(contextlib.closing(example["db"]))
            self.assertEqual(len(sqlite_xlsx.read("report.xlsx", header="find", footer="find")), 5)
            exec(code_in_manual("python", "sqlalchemy"), example)
            self.addCleanup(example["engine"].dispose)
            with example["engine"].connect() as connection:
                title = connection.exec_driver_sql("SELECT xlsx_value('report.xlsx', 'A1')").scalar()
            self.assertEqual(title, "March")
