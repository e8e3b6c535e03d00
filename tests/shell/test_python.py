"""The Python layer, as far as it needs no other package. tests/applications has the rest."""

import contextlib
import io
import pickle
import sqlite3
import unittest
import warnings
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

from python_package import import_package, select
from shell import ROOT, run, scratch_project

ORDERS = "sql/samples/orders.xlsx"


class Python(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.xlsx = import_package()

    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(scratch_project())))
        self.warnings = self.enterContext(warnings.catch_warnings(record=True, action="always"))

    def cells(self, rows, **keys):
        book = self.xlsx.write(rows, **keys)
        return select("SELECT type, value FROM xlsx_cells(?) WHERE row_number > 1", book)

    def test_every_kind_of_source_gives_the_same(self):
        content = Path(ORDERS).read_bytes()
        for source in (
            ORDERS,
            Path(ORDERS),
            "sql/samples/ord*.xlsx",
            content,
            bytearray(content),
            io.BytesIO(content),
        ):
            sheet = self.xlsx.read(source, columns={"Order No": "TEXT"})
            self.assertEqual(sheet.columns, ["Order No", "Placed", "Region", "ZIP", "Total"])
            self.assertEqual((len(sheet), next(iter(sheet))[:2]), (5, ("1001", date(2026, 3, 2))))

    def test_a_kept_cell_is_null_and_warnings_are_counted(self):
        sheet = self.xlsx.read(ORDERS)
        (kept,) = [problem for problem in sheet.problems if problem.value == "TBD"]
        self.assertEqual((kept.file, kept.sheet, kept.address, kept.action), (ORDERS, "Orders", "E7", "kept"))
        self.assertIsNone(list(sheet)[3][4])
        (warning,) = self.warnings
        self.assertEqual(warning.filename, __file__)
        self.assertRegex(str(warning.message), f"^{len(sheet.problems)} warnings")
        self.assertIsNone(list(self.xlsx.read(ORDERS, max_problems=0))[3][4])

    def test_what_was_asked_for_is_no_warning(self):
        sheet = self.xlsx.read(ORDERS, header="find", footer=2, null_values=["it's", "x"], on_error="reject")
        self.assertEqual((len(sheet), len(sheet.problems), self.warnings), (4, 2, []))

    def test_types_survive_a_round_trip(self):
        row = {
            "flag": True,
            "n": 2**40,
            "x": 0.1,
            'a "b"': "2026-01-05",
            "day": date(2026, 1, 5),
            "at": datetime(2026, 1, 5, 9, 30, 0, 250000),
            "clock": time(9, 30),
            "span": timedelta(hours=30),
            "price": Decimal("1.10"),
        }
        book = self.xlsx.write([row, {"n": 1}])
        first, second = self.xlsx.read(book, columns={"price": "DECIMAL(8,2)", 'a "b"': "TEXT"})
        self.assertEqual(list(map(repr, first)), list(map(repr, row.values())))
        self.assertEqual((second, self.warnings), ((None, 1, *[None] * 7), []))
        self.assertEqual(select("SELECT shown FROM xlsx_styles(?) WHERE address = 'I2'", book), [("1.10",)])

    def test_each_cell_of_a_mixed_column_keeps_its_kind(self):
        for values, cells in (
            (
                [1, "007", "2026-01-05", "=1+1"],
                [("number", 1), *(("text", t) for t in ("007", "2026-01-05", "=1+1"))],
            ),
            ([date(2026, 1, 5), 3, "soon"], [("date", "2026-01-05"), ("number", 3), ("text", "soon")]),
            ([True, "maybe"], [("boolean", 1), ("text", "maybe")]),
            ([Decimal("1.5"), 2, float("nan")], [("number", 1.5), ("number", 2)]),
            ([10**20 + 1], [("text", "100000000000000000001")]),
            ([datetime(2026, 1, 5, 9, tzinfo=UTC)], [("timestamp", "2026-01-05 09:00:00")]),
        ):
            with self.subTest(values):
                self.assertEqual(self.cells({"v": value} for value in values), cells)
        for values in ([True, 2], [True, "1"], [date(2026, 1, 5), "2026-01-05"], [Decimal(1), "1"]):
            with self.assertRaisesRegex(self.xlsx.Error, 'column "v" mixes'):
                self.xlsx.write({"v": value} for value in values)

    def test_writing_files(self):
        result = self.xlsx.write(
            [{"a": 1, "A": 2}], Path("out.xlsx"), sheet="It's", password="key", header=True
        )
        self.assertEqual((result["written"], result["sheets"]), (1, ["It's"]))
        self.assertEqual(list(self.xlsx.read("out.xlsx", password="key")), [(1, 2)])
        stream = io.BytesIO()
        self.xlsx.write([{"n": 1}, {"n": 2}], stream, template=Path(ORDERS), sheet="2", totals=["n"])
        self.assertEqual(list(self.xlsx.read(stream.getvalue(), sheet="2", footer=1)), [(1,), (2,)])

    def test_errors_have_their_place(self):
        with self.assertRaises(self.xlsx.Error) as caught:
            self.xlsx.read(ORDERS, columns={"Total": "DOUBLE"})
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.file, error.sheet, error.address), (ORDERS, "Orders", "E7"))
        for words, call in {
            "absent": lambda: self.xlsx.read("absent.xlsx"),
            "header": lambda: self.xlsx.read(ORDERS, heder=3),
            "'rb'": lambda: self.xlsx.read(io.StringIO("a,b")),
            "no sheet": lambda: self.xlsx.read(ORDERS, sheet="Orders', header='1"),
            "name of an option": lambda: self.xlsx.read(ORDERS, **{"header=1, footer": 1}),
            "one column": lambda: self.xlsx.read(ORDERS, columns={"ZIP": "TEXT, header=1"}),
            "folders": lambda: self.xlsx.read(ORDERS, folders="sql/samples/sales"),
            "dict for each row": lambda: self.xlsx.write({"a": [1]}),
            "totl": lambda: self.xlsx.write([{"a": 1}], totals=["totl"]),
        }.items():
            with self.subTest(words), self.assertRaisesRegex(self.xlsx.Error, words):
                call()

    def test_guards(self):
        for words, guard in (("BLOB", {"files": False}), ("folders", {"folders": [ROOT / "docs"]})):
            with (
                contextlib.closing(self.xlsx.connect(**guard)) as db,
                self.assertRaisesRegex(sqlite3.Error, words),
            ):
                db.execute("SELECT xlsx_value(?, 'A1')", [ORDERS])

    def test_the_version_is_the_librarys(self):
        self.assertEqual([("v" + self.xlsx.__version__,)], select("SELECT 'v' || ltrim(xlsx_version(), 'v')"))

    def test_definitions_are_shadow_tables_and_the_manuals_copies_restore(self):
        with (
            contextlib.closing(self.xlsx.connect("a.db")) as db,
            contextlib.closing(sqlite3.connect("b.db")) as copy,
        ):
            db.execute(f"CREATE VIRTUAL TABLE t USING xlsx('{ORDERS}')")
            db.backup(copy)
        run(".", run(".", ".dump", "a.db")[1], "c.db")
        for name in ("b.db", "c.db"):
            with contextlib.closing(self.xlsx.connect(name)) as db:
                facts = "SELECT name, (SELECT count(*) FROM t) FROM pragma_table_list WHERE type = 'shadow'"
                self.assertEqual(db.execute(facts).fetchall(), [("t_definition", 5)])
