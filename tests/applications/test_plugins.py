"""The installed wheel with the real Datasette and sqlite-utils."""

import contextlib
import json
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import sqlite_utils
import sqlite_xlsx
from datasette.app import Datasette

SOURCES = {
    "near": "site/it's.csv",
    "many": "site/months/*.csv",
    "packed": "site/pack.zip/*.csv",
    "far": "far.csv",
    "linked": "site/link.csv",
}


class Plugins(unittest.IsolatedAsyncioTestCase):
    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        Path("site/months").mkdir(parents=True)
        for name in (
            "site/it's.csv",
            "site/months/1.csv",
            "site/months/key.txt",
            "site/secret.csv",
            "far.csv",
        ):
            Path(name).write_text("n,s\n1,a\n")
        Path("site/link.csv").symlink_to("../far.csv")
        with zipfile.ZipFile("site/pack.zip", "w") as archive:
            archive.writestr("a.csv", "n,s\n1,a\n")
        with contextlib.closing(sqlite_xlsx.connect("site/books.db")) as db:
            for name, source in SOURCES.items():
                quoted = source.replace("'", "''")
                db.execute(f"CREATE VIRTUAL TABLE {name} USING xlsx('{quoted}')")

    def serve(self, **config):
        """With one thread, every request meets the same connection."""
        metadata = {"plugins": {"sqlite-xlsx": config}}
        self.site = Datasette(["site/books.db"], metadata=metadata, settings={"num_sql_threads": 1})

    async def ask(self, sql):
        parameters = {"sql": sql, "_shape": "arrays"}
        answer = (await self.site.client.get("/books.json", params=parameters, follow_redirects=True)).json()
        return answer.get("error") or answer["rows"]

    def run_tool(self, *arguments):
        done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    async def test_visitors_read_only_what_stored_tables_name_nearby(self):
        self.serve()
        for page in ("/", "/books", "/books/near", "/books/many"):
            self.assertEqual((await self.site.client.get(page)).status_code, 200, page)
        for table in ("near", "many", "packed"):
            self.assertEqual(await self.ask(f"select * from {table}"), [[1, "a"]])
        for table in ("far", "linked", "near('site/secret.csv')", "xlsx_cells('site/months/key.txt')"):
            self.assertIn("setting folders", await self.ask(f"select * from {table}"))
        Path("site/months/2.csv").write_text("n,s\n2,b\n")
        self.assertEqual(await self.ask("select sum(n) from many"), [[3]])
        shadows = "select count(*) from pragma_table_list where type = 'shadow'"
        self.assertEqual(
            (await self.site.get_database("books").execute(shadows)).single_value(), len(SOURCES)
        )

    async def test_configured_folders_replace_those(self):
        self.serve(folders=["site/months", "far.csv"])
        self.assertEqual(
            await self.ask("select n, xlsx_value('site/months/key.txt', 'A2') > '' from far"), [[1, 1]]
        )
        self.assertIn("setting folders", await self.ask("select * from near"))
        self.assertIn("writable_folders", await self.ask("select xlsx_export('far', 'site/months/new.xlsx')"))

    async def test_a_visitor_changes_nothing_for_the_next(self):
        self.serve()
        for call in (
            "xlsx_config('folders', '[]')",
            "XLSX_CONFIG('null_values', 'a')",
            "xlsx_workbook('select xlsx_config(''max_memory'', 1)')",
            "xlsx_attach('site/months/1.csv', 'table', 'near', 'header', 'false')",
            "xlsx_import('many', 'temp.near', 'null_values', 'a')",
            "xlsx_export('near', 'site/it''s.csv.xlsx')",
        ):
            self.assertIsInstance(await self.ask(f"select {call}"), str, call)
            self.assertEqual(await self.ask("select * from near"), [[1, "a"]])

    def test_the_commands(self):
        rows = self.run_tool("datasette", "site/books.db", "--get", "/books/near.json?_shape=array")
        self.assertEqual([(row["n"], row["s"]) for row in rows], [(1, "a")])
        self.assertEqual(self.run_tool("sqlite_utils", "rows", "site/books.db", "far"), [{"n": 1, "s": "a"}])

    def test_sqlite_utils_leaves_a_connections_guards(self):
        with contextlib.closing(sqlite_xlsx.connect(folders=[])) as db:
            self.assertEqual(
                sqlite_utils.Database(db).execute("SELECT xlsx_config('folders')").fetchone(), ("[]",)
            )
