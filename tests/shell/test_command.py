"""The command sqlite-xlsx, run as a user runs it."""

import contextlib
import csv
import io
import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
import unittest
import zipfile

from python_package import install_package, select, workbook
from shell import ROOT, scratch_project

COMMAND = [sys.executable, "-m", "sqlite_xlsx"]
ORDERS = "sql/samples/orders.xlsx"
PROTECTED = str(ROOT / "tests/fixtures/protected/stock.xlsx")
PASSWORD = "Größe-ключ"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(scratch_project())
        self.environment = install_package(self.folder)

    def start(self, *arguments, **streams):
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        } | streams
        process = subprocess.Popen(
            [*COMMAND, *arguments], cwd=self.folder, env=self.environment, start_new_session=True, **streams
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def succeed(self, *arguments):
        process = self.start(*arguments)
        output, errors = (stream.decode() for stream in process.communicate(timeout=60))
        self.assertEqual(process.returncode, 0, errors)
        return output, errors

    def rows(self, *arguments):
        return [list(row.values()) for row in json.loads(self.succeed(*arguments, "--json")[0])]

    def assert_fails(self, words, *arguments, **streams):
        process = self.start(*arguments, **streams)
        errors = process.communicate(timeout=60)[1].decode()
        self.assertEqual(process.returncode, 1, errors)
        self.assertNotIn("Traceback", errors)
        self.assertRegex(errors.splitlines()[-1], f"^error: .*{re.escape(words)}")

    def on_terminal(self, *arguments, answers=()):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = self.start(*arguments, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        shown, answers = b"", list(answers)
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(ours, 4096):
                shown += chunk
                if answers and re.search(rb"Password for [^\n]*: \Z", shown):
                    os.write(ours, answers.pop(0).encode() + b"\n")
        self.assertEqual(process.wait(), 0, shown)
        return shown.decode()

    def write(self, name, sheets, edits=()):
        """Each edit replaces some bytes in the parts whose names end so."""
        with (
            zipfile.ZipFile(io.BytesIO(workbook(sheets))) as book,
            zipfile.ZipFile(self.folder / name, "w") as out,
        ):
            for part in book.namelist():
                content = book.read(part)
                for ending, old, new in edits:
                    content = content.replace(old, new) if part.endswith(ending) else content
                out.writestr(part, content)
        return name

    def test_text_files_in_a_zip(self):
        with zipfile.ZipFile(self.folder / "pack.xlsx", "w") as archive:
            archive.writestr("a.csv", "id~item\n1~a,b\n")
            archive.writestr("b.xls", "<table><tr><th>id<th>item<tr><td>2<td>c</table>")
            archive.writestr("c.xls", "<html>Please log in")
        options = ["pack.xlsx/*", "--set", "delimiter=~", "--set", "quote=''", "--set", "bad_files=skip"]
        self.assertEqual(self.rows(*options), [[1, "a,b"], [2, "c"]])
        for query in ([], ["SELECT * FROM Sheet1"]):
            output, errors = self.succeed(options[0], *query, *options[1:])
            self.assertIn("a,b", output)
            self.assertRegex(errors, "^warning: pack.xlsx/c.xls.*no table.*\n$")
        process = self.start(*options, "-o", "pack.xlsx", "--overwrite")
        self.assertIn(b"one of the files to read", process.communicate(timeout=60)[1])

    def test_the_manuals_examples(self):
        page = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        examples = re.findall(r"(?ms)^```console\n\$ sqlite-xlsx (.*?)\n(.*?)^```", page)
        self.assertTrue(examples)
        for line, shown in examples:
            self.assertEqual("".join(self.succeed(*shlex.split(line))), shown)

    def test_help_has_examples(self):
        self.assertIn("  sqlite-xlsx book.xlsx\n", self.succeed("--help")[0])

    def test_preview(self):
        self.assertRegex(self.succeed(ORDERS)[0], "(?s)Order No.*1001")
        self.assertIn("Standard", self.succeed("sql/samples/budget.xlsx", "--set", "sheet=Rates")[0])
        self.assertRegex(self.succeed("sql/samples/sales/*.xlsx")[0], r"(?s)2026-01\.xlsx.*2026-03\.xlsx")

    def test_the_preview_takes_its_own_advice(self):
        self.assertIn("Warnings:", self.succeed(ORDERS)[0])
        advice = ["header=find", "footer=2", "null_values=TBD"]
        for flag in (["--set"], ["--set-for", "Orders"], ["--set-for", "t"]):
            output, errors = self.succeed(ORDERS, *(word for option in advice for word in [*flag, option]))
            self.assertNotIn("Warnings:", output + errors)
            self.assertRegex(output, "CREATE .*header=find")

    def test_a_confirmed_skip_is_no_warning(self):
        options = "header=find, footer=find, skip_rows='1001', null_values=TBD"
        self.assertEqual(self.succeed(ORDERS, "SELECT count(*) FROM t", "--set", options)[1], "")

    def test_version(self):
        self.assertRegex(self.succeed("--version")[0], r"\Asqlite-xlsx \d+\.\d+\.\d+\n\Z")

    def test_several_sources_are_schemas(self):
        (self.folder / "bank.csv").write_text("id,paid\n1001,5\n9,7\n")
        join = 'SELECT paid FROM {} AS a JOIN {} AS b ON a."Order No" = b.id'
        for first, tables in (
            (ORDERS, ["orders.Orders", "bank.t"]),
            (ORDERS, ["Orders", "BANK.Sheet1"]),
            (f"erp={ORDERS}", ["erp.t", "bank.t"]),
        ):
            self.assertEqual(self.rows(first, "bank.csv", join.format(*tables)), [[5]])
        self.assertEqual(self.rows("bank.csv", "SELECT count(*) FROM bank.t, t"), [[4]])
        self.assertEqual(
            self.rows("sql/samples/sales/*.xlsx", ORDERS, "SELECT count(DISTINCT _file) FROM sales.t"), [[3]]
        )
        self.assertRegex(self.succeed(ORDERS, "bank.csv")[0], "(?s)Order No.*paid")
        self.assert_fails("several sources have a table t", ORDERS, "bank.csv", "SELECT 1 FROM bank.t, t")
        self.assert_fails('"bank"."Sheet1"', ORDERS, "bank.csv", "SELECT 1 FROM bank.Orders")
        self.assert_fails(
            "one of the files", ORDERS, self.write("b.xlsx", {"S": "SELECT 1"}), "SELECT 1", "-o", "b.xlsx"
        )

    def test_advice_names_the_source(self):
        arguments = [ORDERS, f"old=./{ORDERS}", "SELECT count(*) FROM orders.t, old.t"]
        advice = re.findall(r"--set-for \S+ \S+", self.succeed(*arguments)[1])
        self.assertLessEqual({"--set-for old.t header=3", "--set-for orders.t header=3"}, set(advice))
        self.assertEqual(self.rows(*arguments, "--set-for", "old", "footer=6"), [[5]])

    def test_any_sheet_name_is_a_table(self):
        names = ["Q1", "Price list", 'Bob\'s "best"', "QX", "t", "2024", "a.b", "Übung"]
        sheets = {name: f"SELECT {number} AS n, 'x' AS s" for number, name in enumerate(names)}
        book = self.write("it's [1].xlsx", sheets, [("workbook.xml", b"QX", b"Q?")])
        tables = ["q1", "[Price list]", '"Bob\'s ""best"""', '"Q?"', "t", '"2024"', '"a.b"', "übung"]
        query = " UNION ALL ".join(f"SELECT n FROM {table}" for table in tables)
        self.assertEqual(self.rows(book, query), [[number] for number in range(len(names))])

    def test_t_is_visible_and_other_sheets_are_not_read(self):
        sheets = {name: f"SELECT '{name}' AS name, 1 AS n" for name in ("Old", "New", "Torn")}
        edits = [
            ("workbook.xml", b'name="Old"', b'name="Old" state="hidden"'),
            ("sheet3.xml", b"</row>", b"<"),
        ]
        book = self.write("book.xlsx", sheets, edits)
        self.assertEqual(
            self.rows(book, "SELECT t.name AS a, Old.name FROM t, Old -- Torn"), [["New", "Old"]]
        )
        self.assertEqual(self.rows(book, "--set", "sheet=Old"), [["Old", 1]])
        self.assert_fails("Torn", book, "SELECT * FROM Torn")

    def test_a_pattern(self):
        for month in ("Jan", "Feb"):
            self.write(f"{month}.xlsx", {month: f"SELECT '{month}' AS month, 1 AS n"})
        self.assertEqual(self.rows("*.xlsx"), [["Feb", 1], ["Jan", 1]])
        self.assert_fails('Feb.xlsx has no sheet "Jan"', "*.xlsx", "SELECT * FROM Jan")

    def test_advice_can_be_pasted(self):
        for query in ("SELECT sum(Total) FROM t", "SELECT sum(Total) FROM t JOIN Orders USING (Total)"):
            warnings = self.succeed(ORDERS, query)[1]
            advice = re.findall(r'--set(?:-for \w+)? (?:"(?:[^"\\]|\\.)*"|\S+)', warnings)
            self.assertGreater(len(advice), 2)
            output, warnings = self.succeed(ORDERS, query, *shlex.split(" ".join(advice)))
            self.assertEqual((output.split()[-1], warnings), ("4000.0", ""))

    def test_options_with_and_without_quotes(self):
        for options in (["range=A3:A4"], ["range='A3:A4'"], ["range='A3:A8', footer=4"]):
            self.assertEqual(self.rows(ORDERS, "--set", *options), [[1001]])
        self.assertIn("did nothing", self.succeed(ORDERS, "--csv", "--set-for", "Ordres", "header=3")[1])

    def test_warnings_are_grouped(self):
        query = f"SELECT iif(i % 10, i, 'word ' || i) AS n, 'x' AS s FROM ({ENDLESS} LIMIT 100)"
        warnings = self.succeed(self.write("book.xlsx", {"S": query}), "--csv", "--set", "on_error=null")[1]
        self.assertRegex(warnings, r'\Awarning: book.xlsx, S!A11 and 9 more, column "n" \(nulled\): .*\n\Z')

    def test_a_warning_in_many_columns_is_counted(self):
        columns = ", ".join(f"iif(i = 5, 'word', i + 100) AS {name}" for name in "abcdefgh")
        book = self.write("book.xlsx", {"S": f"SELECT i, {columns} FROM ({ENDLESS} LIMIT 20)"})
        warnings = self.succeed(book, "--csv")[1].splitlines()
        self.assertEqual(len(warnings), 4)
        self.assertIn("5 more (invalid, kept) in 5 other columns", warnings[-1])
        self.assertEqual(self.succeed(book, "--csv", "--all-warnings")[1].count("'word'"), 8)

    def test_values_survive_csv_and_json(self):
        query = "SELECT 'a,\"b\"' || char(13, 27, 155) AS a, NULL AS b, '' AS c, 0.1 + 0.2 AS d, x'00ff' AS e"
        text = 'a,"b"\r\x1b\x9b'
        self.assertEqual(self.rows(ORDERS, query), [[text, None, "", 0.1 + 0.2, "00FF"]])
        output = self.succeed(ORDERS, query, "--csv")[0]
        self.assertEqual(list(csv.reader(io.StringIO(output)))[1], [text, "", "", repr(0.1 + 0.2), "00FF"])
        self.assertEqual(self.rows(ORDERS, "SELECT 1 WHERE 0"), [])

    def test_wide_characters_are_aligned(self):
        output = self.succeed(ORDERS, "SELECT '東京' AS a, 1 AS b UNION ALL SELECT 'x', 22")[0]
        self.assertEqual(output, "a      b\n----  --\n東京   1\nx     22\n")

    def test_no_control_character_reaches_a_terminal(self):
        query = "SELECT iif(i = 3, 'a' || char(27, 155, 8238) || '[2J', i) AS n, 'x' AS s FROM"
        book = self.write("\x1b[2J.xlsx", {"S": f"{query} ({ENDLESS} LIMIT 20)"})
        for arguments in (["SELECT * FROM t"], ["--csv"], ["--json"], []):
            shown = self.on_terminal(book, *arguments, "--set", "progress=off")
            self.assertIn("[2J", shown)
            self.assertNotRegex(shown, "[\x1b\x9b\u202e]")

    def test_formulas_in_csv_get_an_apostrophe_unless_raw(self):
        query = "SELECT '=1+1' AS \"@a\", -5 AS b, '-5' AS c, '-' AS d"
        output, warnings = self.succeed(ORDERS, query, "--csv")
        self.assertEqual(output, "'@a,b,c,d\n'=1+1,-5,-5,-\n")
        self.assertRegex(warnings, "2 of the values got an apostrophe.*--raw")
        self.assertEqual(self.succeed(ORDERS, query, "--csv", "--raw"), ("@a,b,c,d\n=1+1,-5,-5,-\n", ""))
        self.assertEqual(self.succeed(ORDERS, "SELECT -1e-9 AS a", "--csv"), ("a\n-1e-09\n", ""))
        self.assert_fails("--raw goes with --csv", ORDERS, query, "--raw")

    def test_a_workbook_keeps_types_and_replaces_nothing_unasked(self):
        report = self.folder / "report.xlsx"
        self.succeed(ORDERS, "SELECT Placed, ZIP FROM t LIMIT 1;", "-o", report)
        cells = "SELECT type, value FROM xlsx_cells(?) WHERE row_number = 2"
        self.assertEqual(select(cells, str(report)), [("date", "2026-03-02"), ("text", "00501")])
        before = report.read_bytes()
        self.assert_fails("--overwrite", ORDERS, "-o", report)
        self.assert_fails("one of the files to read", "*.xlsx", "-o", report, "--overwrite")
        self.assertEqual(report.read_bytes(), before)
        self.succeed(ORDERS, "SELECT 7", "-o", report, "--overwrite")
        self.assertEqual(select(cells, str(report)), [("number", 7)])

    def test_a_password_from_the_environment(self):
        self.assert_fails("SQLITE_XLSX_PASSWORD", PROTECTED, "--csv")
        self.environment["SQLITE_XLSX_PASSWORD"] = "guess"
        self.assert_fails("is wrong", PROTECTED, "--csv")
        self.environment["SQLITE_XLSX_PASSWORD"] = PASSWORD
        self.assertTrue(self.rows(PROTECTED))

    def test_a_password_is_asked_for_and_not_shown(self):
        shown = self.on_terminal(PROTECTED, "--csv", answers=["guess", PASSWORD])
        self.assertEqual(shown.count("Password for"), 2)
        self.assertNotIn(PASSWORD, shown)

    def test_failures(self):
        for words, *arguments in (
            ["WORKBOOK"],
            ["--tsv", ORDERS, "--tsv"],
            ["not allowed", ORDERS, "--csv", "--json"],
            ["both named orders", ORDERS, ORDERS],
            ["absent.csv", ORDERS, "absent.csv"],
            ["quotes", ORDERS, "SELECT", "1"],
            ["--csv >", ORDERS, "-o", "out.csv"],
            ["absent.xlsx", "absent.xlsx"],
            ["no file matches", "absent/*.xlsx"],
            ["UTF-8", b"\xff.xlsx"],
            ["syntax error", ORDERS, "SELEC 1"],
            ["one statement", ORDERS, "SELECT 1; SELECT 2"],
            ['the sheets are "Orders"', ORDERS, "SELECT * FROM Ordres"],
            ['t has "Order No"', ORDERS, 'SELECT sum("Totl") FROM t'],
            ["header", ORDERS, "--csv", "--set", "heder=3"],
            ["header", ORDERS, "--set", "heder=3"],
            ["TBD", ORDERS, "--csv", "--set", "on_error=fail"],
            ["rename", ORDERS, "SELECT 1 AS a, 2 AS a", "--json"],
        ):
            with self.subTest(arguments):
                self.assert_fails(words, *arguments)
        with open("/dev/full", "wb") as full:
            self.assert_fails("No space", ORDERS, "SELECT 1", stdout=full)

    def test_a_closed_pipe_is_quiet(self):
        process = self.start(ORDERS, ENDLESS)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.wait(60), process.stderr.read()), (141, b""))

    def test_ctrl_c_is_quiet_and_leaves_no_draft(self):
        before = set(self.folder.iterdir())
        process = self.start(ORDERS, f"{ENDLESS} WHERE i < 5000", "-o", "out.xlsx")
        while set(self.folder.iterdir()) == before and process.poll() is None:
            os.sched_yield()
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(60), process.stderr.read()), (130, b""))
        self.assertEqual(set(self.folder.iterdir()), before)
