"""Text files as other programs write them: any dialect, any format, in zips, and past the limits."""

import csv
import gzip
import html
import io
import sqlite3
import tempfile
import unittest
import zipfile
from contextlib import chdir, closing
from pathlib import Path
from random import Random

from shell import LIBRARY

HEADER = ["code", "item", "qty", "price", "day", "paid"]
TYPES = ["TEXT", "TEXT", "BIGINT", "DOUBLE", "DATE", "BOOLEAN"]
ROWS = [
    ("007", 'bolt, 5" long', 12, 1234.5, "2026-01-31", 1),
    ("010", "café; crème", -3, 0.25, "2026-02-02", 0),
    ("100", "two\nlines", None, 7.0, "2026-02-13", 1),
]
OFFICE = "urn:schemas-microsoft-com:office:spreadsheet"
OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def texts(is_german=False):
    def text(value, kind):
        if kind == "BOOLEAN":
            return "TRUE" if value else "FALSE"
        if is_german and kind == "DOUBLE":
            return str(value).replace(".", ",")
        if is_german and kind == "DATE":
            return ".".join(reversed(value.split("-")))
        return "" if value is None else str(value)

    return [HEADER, *(list(map(text, row, TYPES)) for row in ROWS)]


def as_csv(rows, **dialect):
    out = io.StringIO(newline="")
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def as_markup(row_tag, cell):
    rows = [[cell(name, "TEXT") for name in HEADER]]
    rows += [list(map(cell, map(html.escape, row), TYPES)) for row in texts()[1:]]
    return "\n".join(f"<{row_tag}>{''.join(row)}</{row_tag}>" for row in rows)


def as_html():
    return "<table>" + as_markup("tr", lambda text, _: "<td>" + text.replace("\n", "<br>")) + "</table>"


def as_excel_xml(encoding="utf-8"):
    def cell(text, kind):
        name, text = {
            "TEXT": ("String", text),
            "DATE": ("DateTime", text + "T00:00:00.000"),
            "BOOLEAN": ("Boolean", int(text == "TRUE")),
        }.get(kind, ("Number", text))
        return f'<Cell><Data ss:Type="{name}">{text}</Data></Cell>'

    return (
        f'<?xml version="1.0" encoding="{encoding}"?><Workbook xmlns="{OFFICE}" xmlns:ss="{OFFICE}">'
        f'<Worksheet ss:Name="S"><Table>{as_markup("Row", cell)}</Table></Worksheet></Workbook>'
    ).encode(encoding)


def as_fods():
    def cell(text, kind):
        value = {
            "TEXT": 'o:value-type="string"',
            "DATE": f'o:value-type="date" o:date-value="{text}"',
            "BOOLEAN": f'o:value-type="boolean" o:boolean-value="{text.lower()}"',
        }.get(kind, f'o:value-type="float" o:value="{text}"')
        lines = "".join(f"<x:p>{line}</x:p>" for line in text.split("\n"))
        return f"<t:table-cell {value}>{lines}</t:table-cell>" if text else "<t:table-cell/>"

    return (
        f'<o:document xmlns:o="{OASIS}:office:1.0" xmlns:t="{OASIS}:table:1.0" xmlns:x="{OASIS}:text:1.0">'
        f'<o:body><o:spreadsheet><t:table t:name="S">{as_markup("t:table-row", cell)}</t:table>'
        "</o:spreadsheet></o:body></o:document>"
    )


def zipped(entries):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return out.getvalue()


def write(path, content):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())


class Text(unittest.TestCase):
    def setUp(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        self.db = self.enterContext(closing(sqlite3.connect(":memory:", isolation_level=None)))
        self.db.enable_load_extension(True)
        self.db.load_extension(str(LIBRARY))

    def query(self, sql, *parameters):
        return self.db.execute(sql, parameters).fetchall()

    def table(self, arguments, columns="*"):
        self.db.executescript(f"DROP TABLE IF EXISTS t; CREATE VIRTUAL TABLE t USING xlsx({arguments})")
        return self.query(f"SELECT {columns} FROM t")

    def assert_refused(self, content, words, options="header=false"):
        write("bad", content)
        with self.assertRaisesRegex(sqlite3.OperationalError, words):
            self.table(f"'bad', {options}", "count(*)")

    def in_each_format(self):
        self.query(f"CREATE TABLE stock({', '.join(map(' '.join, zip(HEADER, TYPES, strict=True)))})")
        self.db.executemany("INSERT INTO stock VALUES (?, ?, ?, ?, ?, ?)", ROWS)
        plain = as_csv(texts())
        german = as_csv(texts(is_german=True), delimiter=";")
        return {
            "book.xlsx": self.query("SELECT xlsx_workbook('stock')")[0][0],
            "plain.csv": plain,
            "marked.csv": plain.encode("utf-8-sig"),
            "quoted.csv": as_csv(texts(), quoting=csv.QUOTE_ALL, lineterminator="\n"),
            "mac.csv": as_csv(texts(), quoting=csv.QUOTE_ALL, lineterminator="\r"),
            "dos.csv": plain + "\x1a",
            "guarded.csv": plain.replace("\r\n007", '\r\n="007"'),
            "pipes.txt": as_csv(texts(), delimiter="|"),
            "unicode.xls": as_csv(texts(), delimiter="\t").encode("utf-16"),
            "packed.csv.gz": gzip.compress(plain[:50].encode())
            + gzip.compress(plain[50:].encode())
            + bytes(9),
            "page.xls": as_html(),
            "western.htm": ('<meta charset="iso-8859-1">' + as_html()).encode("cp1252"),
            "2003.xml": as_excel_xml(),
            "western.xml": as_excel_xml("windows-1252"),
            "wide.xml": as_excel_xml("utf-16"),
            "flat.fods": as_fods(),
        }, {"german.csv": german, "told.csv": "sep=;\r\n" + german}

    def test_one_table_is_the_same_in_every_format(self):
        alike, german = self.in_each_format()
        for name, content in (alike | german).items():
            with self.subTest(name):
                write(name, content)
                self.assertEqual(self.table(f"'{name}', on_warning=fail"), ROWS)
                columns = self.query("SELECT name, type FROM xlsx_columns('t')")
                self.assertEqual(columns, list(zip(HEADER, TYPES, strict=True)))
        for name, content in alike.items():
            write(f"inbox/{name}", content)
        write("inbox.zip", zipped(alike))
        for pattern in ("inbox/*", "inbox.zip/*"):
            self.assertEqual(self.table(f"'{pattern}', on_warning=fail"), ROWS * len(alike))

    def test_an_encoding_that_nothing_names_is_asked_for(self):
        for content, encoding in [
            (as_csv(texts()).encode("cp1252"), "windows-1252"),
            (as_csv(texts()).encode("mac-roman"), "macintosh"),
            (as_csv(texts()).encode("gb18030"), "GB18030"),
            (as_csv(texts()).encode("utf-16-be"), "utf-16be"),
            (as_html().encode("cp850"), "ibm850"),
            (as_excel_xml().decode().encode("cp1252"), "windows-1252"),
        ]:
            self.assert_refused(content, "encoding='")
            self.assertEqual(self.table(f"'bad', encoding='{encoding}'"), ROWS)
        for content in (as_excel_xml(), as_csv(texts()).encode("utf-8-sig")):
            write("named", content)
            self.assertEqual(self.table("'named', encoding='windows-1251'"), ROWS)

    def test_what_python_writes_is_read_back(self):
        pieces = [
            "a",
            "word",
            "é",
            "東",
            "𝄞",
            " ",
            ",",
            ";",
            "\t",
            "|",
            '"',
            '""',
            "'",
            "\n",
            "\r\n",
            "\r",
            "1.5",
        ]
        self.query("SELECT xlsx_config('cache_size', 0)")
        for seed in range(24):
            random = Random(seed)
            # A few are long enough for another thread, and for a field that outgrows a block.
            count, longest = [(30, 6), (3000, 9), (300, 900), (12, 90_000)][seed % 4]
            rows = [
                [
                    "".join(random.choices(pieces, k=random.randrange(longest)))
                    for _ in range(random.randint(2, 5))
                ]
                for _ in range(count)
            ]
            delimiter, quote = random.choice(",;\t|§"), random.choice("\"'")
            ending = random.choice(["\r\n", "\n", "\r"])
            # Python leaves a line break bare if it is no part of its own line end.
            quoting = csv.QUOTE_ALL if ending != "\r\n" else random.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
            text = as_csv(rows, delimiter=delimiter, quotechar=quote, lineterminator=ending, quoting=quoting)
            content = text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
            write("random", gzip.compress(content, 1) if random.random() < 0.3 else content)
            wanted = [
                (r, c, field) for r, row in enumerate(rows, 1) for c, field in enumerate(row, 1) if field
            ]
            self.query("SELECT xlsx_config('delimiter', ?), xlsx_config('quote', ?)", delimiter, quote)
            for threads in (1, 2, 5):
                self.query("SELECT xlsx_config('threads', ?)", threads)
                found = self.query("SELECT row_number, column_number, value FROM xlsx_cells('random')")
                self.assertTrue(found == wanted, f"seed {seed}, {threads} threads")

    def test_rows_go_on_past_the_end_of_a_sheet(self):
        write("long.csv", "id,item\n1,a\n" + "\n" * 1_100_000 + "2,b\n3,c\n")
        self.assertEqual(
            self.table("'long.csv', header=1, footer=0, range='A:B'", "_row, id")[-1], (1_100_004, 3)
        )
        self.assertEqual(self.query("SELECT id FROM t WHERE _row = 1100003"), [(2,)])
        self.assertEqual(self.query("SELECT max(row_number) FROM xlsx_cells('long.csv')"), [(1_100_004,)])

    def test_patterns_in_a_zip(self):
        one = "id,item\n1,a\n"
        names = ["a.csv", "[b].CSV", "~$a.csv", "März/c.csv", "März/d/e.csv", ".git/f.csv", "__MACOSX/g.csv"]
        write("post/pack.zip", zipped(dict.fromkeys(names, one) | {"inner.zip": zipped({"h.csv": one})}))
        for pattern, wanted in {
            "pack.zip/*.csv": "[b].CSV a.csv",
            "pack.zip/[b].CSV": "[b].CSV",
            "*.zip/*/*.csv": "c.csv",
            "p*/M*/**": "c.csv e.csv",
            "**/*.zip/**/*.csv": "c.csv e.csv [b].CSV a.csv",
        }.items():
            self.assertEqual(
                self.query("SELECT group_concat(name, ' ') FROM xlsx_files(?)", "post/" + pattern),
                [(wanted,)],
            )
        self.assertEqual(self.table("'post/pack.zip/März/c.csv'", "_file"), [("post/pack.zip/März/c.csv",)])
        write("post/pack/a.csv", one)
        self.assertEqual(self.table("'post/*/a.csv'", "_file"), [("post/pack/a.csv",)])
        write("post/cut.zip", zipped({"a.csv": one})[:-9])
        self.assertEqual(self.table("'post/*.zip/a.csv', bad_files=skip"), [(1, "a")])
        for path, words in {
            "post/pack.zip": r"'post/pack.zip/\*.xlsx'",
            "post/pack.zip/inner.zip": "not entered",
            "post/pack.zip/inner.zip/h.csv": "not entered",
            "post/pack.zip/z.csv": "no such file",
            "post/*.zip/a.csv": "cut.zip: this is a damaged zip",
        }.items():
            self.assertRaisesRegex(sqlite3.OperationalError, words, self.table, f"'{path}'")
        write("post/pack.zip", zipped({"a.csv": "id,item\n2,b\n"}))
        self.assertEqual(self.table("'post/pack.zip/a.csv'"), [(2, "b")])

    def test_damage_and_limits(self):
        small = "header=false, max_memory=4000000"
        packed = gzip.compress(b"1,a\n" * 50_000)
        self.assert_refused(packed[:-20], "gzip.*cut short")
        self.assert_refused(packed[:-8] + bytes(4) + packed[-4:], "wrong CRC")
        self.assert_refused(packed + b"more", "damaged gzip")
        self.assert_refused(packed * 9, "max_part_size", "max_part_size=1000000")
        self.assert_refused('a,"b\r\nc"\r\n1,"' + "x\n" * 9, "line 3, a quote opens that is never closed")
        self.assert_refused('a,b\n1,"' + "x" * (40 << 20), "line 2, a quote.*16 MiB")
        self.assert_refused("a,b\n1," + "x" * ((16 << 20) + 1), "line 2, a field is longer than 16 MiB")
        self.assert_refused('a,b\n1,"' + "x" * (3 << 20), "line 2.*max_memory", small)
        self.assert_refused("a," * 16_385, "more than 16384 fields")
        self.assert_refused("<html>" + "<div>" * 1_000_000, "nested more than 512")
        self.assert_refused("<table " + " ".join(f"a{n}" for n in range(50_000)) + ">", "2048 attributes")
        self.assert_refused("<table><tr><td>" * 200, "nested more than 512")
        self.assert_refused("<table>" + "<tr><td>1" * 50_000, "max_memory", small)
        write("bomb.zip", zipped({"a.csv": "1,a\n" * 2_000_000, "b.xlsx": b"PK\3\4" + bytes(9_000_000)}))
        self.assertRaisesRegex(
            sqlite3.OperationalError, "max_part_size", self.table, "'bomb.zip/a.csv', max_part_size=500000"
        )
        self.assertRaisesRegex(
            sqlite3.OperationalError, "max_memory", self.table, f"'bomb.zip/b.xlsx', {small}"
        )
