"""Spark, with two local workers, gives what one connection gives.

Run it with a Python that has pyspark and can load extensions. XLSX_LIBRARY names the library, if it is not
build/xlsx.so.
"""

import gzip
import importlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

from pyspark.sql import SparkSession

ROOT = Path(__file__).absolute().parents[2]
PROBLEMS = "file, sheet, address, row_number, column_name, value, code, action, message"


class Spark(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        site = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "packaging/python/sqlite_xlsx", site / "sqlite_xlsx")
        shutil.copy(os.environ.get("XLSX_LIBRARY", ROOT / "build/xlsx.so"), site / "sqlite_xlsx/xlsx.so")
        sys.path.insert(0, str(site))
        # The machine, the session and the tables each have another zone, so that a shift would show.
        os.environ.update(
            PYTHONPATH=str(site), PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1", TZ="Asia/Tokyo"
        )
        cls.package = importlib.import_module("sqlite_xlsx")
        importlib.import_module("sqlite_xlsx.spark")
        settings = {
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.session.timeZone": "America/New_York",
        }
        cls.spark = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
        cls.addClassCleanup(cls.spark.stop)
        cls.spark.sparkContext.setLogLevel("OFF")

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.pattern = f"{self.folder}/*.xlsx"
        self.db = self.enterContext(closing(sqlite3.connect(":memory:")))
        self.package.load(self.db)

    def write(self, name, query):
        self.db.execute("SELECT xlsx_export(?, ?)", [query, str(self.folder / name)]).fetchall()

    def read(self, definition=None):
        return self.package.spark.read(self.spark, self.pattern, definition)

    def test_rows_and_problems_are_those_of_one_connection(self):
        for month in range(1, 7):
            self.write(
                f"[{month}] März 100%.xlsx",
                f"""WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)
                SELECT i % 190 AS id, 'item ' || i AS "a.`b`", iif(i % 70, i / 8.0 + {month}, 'TBD') AS amount
                FROM n WHERE i < 190""",
            )
        (self.folder / "~$open.xlsx").write_bytes(b"a lock")
        definition = 'id INT, "a.`b`" TEXT, amount DOUBLE, on_error=reject'
        result = self.read(definition)
        self.assertEqual(result.rows.rdd.getNumPartitions(), 2)
        self.db.execute(f"CREATE VIRTUAL TABLE t USING xlsx('{self.pattern}', {definition})")
        rows = self.db.execute("SELECT *, 'file:' || _file, _sheet, _row, NULL FROM t").fetchall()
        problems = self.db.execute(f"SELECT 'file:' || {PROBLEMS} FROM xlsx_problems").fetchall()
        self.assertEqual((len(rows), len(problems)), (6 * 187, 12))
        self.assertEqual(result.rows.columns, ["id", "a.`b`", "amount", "_file", "_sheet", "_row", "_kept"])
        self.assertCountEqual(map(tuple, result.rows.collect()), rows)
        # The problems come from the read that gave the rows.
        for path in self.folder.iterdir():
            path.unlink()
        self.assertCountEqual(map(tuple, result.problems.collect()), problems)
        result.unpersist()

    def test_text_files_and_bad_files(self):
        files = {
            "0": b"{}",
            "1": b"id;item\n1;a,b\n",
            "2": gzip.compress(b"item,id\nc,2\n"),
            "3": b"<table><tr><th>id<th>item<tr><td>3<td>d</table>",
            "4": b"name,town\nAnn,Reno\n",
            "5": b"",
        }
        for name, content in files.items():
            (self.folder / f"{name}.xlsx").write_bytes(content)
        result = self.read("bad_files=skip, id INT, item TEXT")
        self.assertCountEqual([row[:2] for row in result.rows.collect()], [(1, "a,b"), (2, "c"), (3, "d")])
        skipped = [(problem.file[-6], problem.code, problem.action) for problem in result.problems.collect()]
        self.assertCountEqual(skipped, [(name, "unreadable", "skipped") for name in "045"])
        result.unpersist()

    def test_each_type_keeps_its_value_or_sets_it_aside(self):
        # The type, a cell, its Spark type and value, and a cell that does not fit.
        cases = [
            ("BOOLEAN", "yes", "boolean", True, "maybe"),
            ("TINYINT", "-128", "tinyint", -128, "128"),
            ("BIGINT", "9007199254740993", "bigint", 9007199254740993, "1.5"),
            ("FLOAT", "0.1", "double", 0.1, "nan"),
            ("DECIMAL(38,2)", "9" * 36 + ".1", "decimal(38,2)", Decimal("9" * 36 + ".10"), "1_000"),
            ("DECIMAL(2,2)", "-0.5", "decimal(2,2)", Decimal("-0.50"), "1.25"),
            ("DECIMAL", "0." + "1" * 30, "string", "0." + "1" * 30, None),
            ("DATE", "1900-01-01", "date", date(1900, 1, 1), "2024-W01-1"),
            # New York's clocks skip this time.
            (
                "TIMESTAMP",
                "2024-03-10 02:30:00.250",
                "timestamp_ntz",
                datetime(2024, 3, 10, 2, 30, 0, 250000),
                "x",
            ),
            ("TIME", "23:00", "string", "23:00:00", "late"),
            ("DURATION", "36:00:00", "double", 129600.0, "long"),
            ("JSON", "[1]", "string", "[1]", None),
            ("ANY", "007", "string", "007", None),
        ]
        types, cells, spark_types, values, misfits = zip(*cases, strict=True)
        good = ", ".join(f"'{cell}' AS c{index}" for index, cell in enumerate(cells))
        bad = ", ".join(f"'{cell}'" if cell else "NULL" for cell in misfits)
        self.write("a.xlsx", f"SELECT {good}, '2020-07-15 12:00' AS zoned UNION ALL SELECT {bad}, NULL")
        columns = ", ".join(f"c{index} {name}" for index, name in enumerate(types))
        options = "time_zone='Europe/Berlin', on_error=keep, max_problems=1, footer=0"
        rows = self.read(f"{columns}, zoned TIMESTAMPTZ, {options}").rows
        count = len(cases)
        self.assertEqual(tuple(name for _, name in rows.dtypes[:count]), spark_types)
        first, second = rows.selectExpr("*", "CAST(zoned AS string) AS shown").collect()
        self.assertEqual((first[:count], first["_kept"], first.shown), (values, None, "2020-07-15 06:00:00"))
        self.assertEqual(second[:count], (None,) * count)
        self.assertEqual(second["_kept"], {f"c{index}": cell for index, cell in enumerate(misfits) if cell})

    def test_the_first_file_gives_the_layout_and_its_doubts(self):
        shutil.copy(ROOT / "sql/samples/orders.xlsx", self.folder / "a.xlsx")
        result = self.read()
        self.assertEqual(
            [name for _, name in result.rows.dtypes[:5]], ["bigint", "date", "string", "string", "double"]
        )
        kept = result.rows.where("_kept IS NOT NULL").select("_row", "Total", "_kept").collect()
        self.assertEqual(list(map(tuple, kept)), [(7, None, {"Total": "TBD"})])
        self.assertCountEqual([row.address for row in result.problems.collect()], ["A1", "E7", "A9", "A11"])

        self.write("0.xlsx", "SELECT 1 AS id, '03/04/2024' AS day UNION ALL SELECT 2, '05/06/2024'")
        self.pattern = f"{self.folder}/0.xlsx"
        doubts = self.read("names=snake").problems.select("file", "column_name", "code").collect()
        self.assertEqual(list(map(tuple, doubts)), [(f"file:{self.pattern}", "day", "ambiguous")])

    def test_a_later_file_is_held_to_the_inferred_types(self):
        self.write("a.xlsx", "SELECT 1 AS id, 'x' AS name")
        self.write("b.xlsx", "SELECT '007' AS id, 'y' AS name")
        with self.assertRaisesRegex(Exception, r"b\.xlsx, Sheet1!A2, column \"id\": .*'007'"):
            self.read().rows.count()

    def test_what_cannot_be_read_is_refused_by_name(self):
        with self.assertRaisesRegex(FileNotFoundError, "no file matches"):
            self.read()
        self.write("b.xlsx", "SELECT 1 AS id")
        with self.assertRaisesRegex(ValueError, r"file\(name\) is unknown in Spark"):
            self.read("id INT, origin TEXT FROM file(name)")
        for name, content, cause in [
            ("_c.xlsx", b"x", "Spark reads no file"),
            ("c.xlsx", b"", "the file is empty"),
            ("a.xlsx", b'{"a": 1}', "this is JSON"),
        ]:
            (self.folder / name).write_bytes(content)
            with self.assertRaisesRegex(Exception, f"^file:{self.folder}/{name}: {cause}"):
                self.read()
            (self.folder / name).unlink()

    def test_the_package_does_not_import_pyspark(self):
        script = "import sys, sqlite_xlsx; sys.exit('pyspark' in sys.modules)"
        self.assertEqual(subprocess.run([sys.executable, "-c", script]).returncode, 0)
