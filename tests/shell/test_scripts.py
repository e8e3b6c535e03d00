"""The scripts of sql/, through the real shell."""

import re
import subprocess
import unittest
import zipfile

from shell import IS_UPDATING, ROOT, SHELL, run, scratch_project


def script(name):
    return (ROOT / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def words(output):
    """Versions of the shell differ in how they draw and align a table."""
    return re.sub(r"[\u2500-\u257f|]|\+-[-+]*", " ", output).split()


class Scripts(unittest.TestCase):
    def test_output_and_exit_status(self):
        for path in sorted((ROOT / "sql").glob("*.sql")):
            with self.subTest(path.name), scratch_project() as folder:
                status, output = run(folder, script(path.stem))
                got = f"{output}exit status {status}\n"
                expected = ROOT / "tests/shell/expected" / f"{path.stem}.txt"
                if IS_UPDATING:
                    expected.write_text(got, encoding="utf-8")
                self.assertEqual(words(got), words(expected.read_text(encoding="utf-8")), got)

    def test_the_report_is_written_as_csv(self):
        with scratch_project() as folder:
            run(folder, script("monthly_report"))
            lines = (folder / "monthly_report.csv").read_text().splitlines()
        self.assertEqual(lines[0], "month,region,sales,amount")
        self.assertEqual(lines[3:], ["2026-02,North,2,245.25", "2026-03,South,1,310.00"])

    def test_the_demo_and_the_report_write_workbooks(self):
        for name, book, rows in [
            ("demo", "build/demo.xlsx", 6),
            ("monthly_report", "monthly_report.xlsx", 7),
        ]:
            with self.subTest(name), scratch_project() as folder:
                for _ in range(2):
                    self.assertEqual(run(folder, script(name))[0], 0)
                last = f"SELECT max(row_number) FROM xlsx_cells('{book}') WHERE formula NOT NULL;"
                self.assertGreaterEqual(int(run(folder, f".load build/xlsx\n{last}")[1]), rows)

    def test_the_guide_links_to_every_script_but_the_demo(self):
        guide = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
        unlinked = [
            path.name for path in (ROOT / "sql").glob("*.sql") if f"(../sql/{path.name})" not in guide
        ]
        self.assertEqual(unlinked, ["demo.sql"])

    def test_the_template_can_be_filled_again_and_its_chart_grows(self):
        with scratch_project() as folder:
            first = run(folder, script("fill_template"))
            self.assertEqual(run(folder, script("fill_template")), first)
            with zipfile.ZipFile(folder / "report.xlsx") as report:
                self.assertIn("$B$6:$B$7", report.read("xl/charts/chart1.xml").decode())

    def test_scripts_that_write_can_run_again(self):
        for name in ("invoice", "recipients", "send_back"):
            with self.subTest(name), scratch_project() as folder:
                first = run(folder, script(name), "shop.db")
                self.assertEqual(run(folder, script(name), "shop.db"), first)

    def test_a_version_does_not_differ_from_itself(self):
        same = ("-cmd", ".parameter set :new 'sql/samples/prices/old.xlsx'")
        with scratch_project() as folder:
            self.assertEqual(run(folder, script("compare"), *same), (0, ""))

    def test_a_failed_load_keeps_yesterdays_data(self):
        with scratch_project() as folder:
            self.assertEqual(run(folder, script("nightly_load"), "shop.db")[0], 0)
            other_book = ("-cmd", ".parameter set :book 'sql/samples/budget.xlsx'")
            status, output = run(folder, script("nightly_load"), "shop.db", *other_book)
            self.assertEqual(status, 1)
            self.assertIn("no header 'Order No'", output)
            status, output = run(folder, script("nightly_load"), "shop.db", "-cmd", ".parameter set :most 0")
            self.assertEqual(status, 1)
            self.assertIn("max_rejected is 0", output)
            sent = ".load build/xlsx\nSELECT count(*) FROM xlsx_rows('please-correct.xlsx');"
            self.assertEqual(run(folder, sent), (0, "2\n"))
            kept = run(
                folder,
                "SELECT count(*), sum(total) FROM orders; SELECT count(*) FROM rejected_orders;",
                "shop.db",
            )
            self.assertEqual(kept, (0, "4|4000.0\n1\n"))

    def test_a_killed_import_keeps_yesterdays_data(self):
        setup = """CREATE TABLE t(n); INSERT INTO t VALUES ('kept');
            CREATE VIEW many AS
              WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 100000) SELECT n FROM c;"""
        # The trigger's long count holds the import still, after it has spilled pages into the file.
        endless = """.load build/xlsx
            PRAGMA cache_size = 5;
            CREATE TEMP TRIGGER stall AFTER INSERT ON t WHEN new.n = 20000 BEGIN
              SELECT writefile('/dev/stdout', 'stalled' || char(10));
              SELECT count(*) FROM many a, many b; END;
            SELECT xlsx_import('many', 't', 'if_exists', 'replace');\n"""
        with scratch_project() as folder:
            run(folder, setup, "shop.db")
            with subprocess.Popen(
                [*SHELL, "-bail", "shop.db"], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            ) as shell:
                shell.stdin.write(endless.encode())
                shell.stdin.close()
                line = shell.stdout.readline()
                shell.kill()
            self.assertEqual(line, b"stalled\n")
            self.assertGreater((folder / "shop.db").stat().st_size, 100_000)
            self.assertEqual(
                run(folder, "SELECT * FROM t; PRAGMA integrity_check;", "shop.db"), (0, "kept\nok\n")
            )

    def test_a_second_load_still_reaches_the_tables(self):
        with scratch_project() as folder:
            got = run(
                folder,
                """.load build/xlsx
                CREATE VIRTUAL TABLE t USING xlsx('sql/samples/orders.xlsx', region TEXT, total REAL);
                \n.load build/xlsx
                SELECT xlsx_config('on_error', 'reject'); SELECT count(*) FROM t;
                SELECT address FROM xlsx_problems WHERE action = 'rejected';\n""",
            )
        self.assertEqual(got, (0, "reject\n4\nE7\n"))

    def test_problems_go_to_the_log(self):
        with scratch_project() as folder:
            _, output = run(
                folder,
                ".log stdout\n.load build/xlsx\n"
                "CREATE VIRTUAL TABLE t USING xlsx('sql/samples/orders.xlsx');\n",
            )
        self.assertIn("(28) xlsx: sql/samples/orders.xlsx, Orders!A9: left out as a totals row", output)
