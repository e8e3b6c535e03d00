"""LibreOffice and msoffcrypto-tool judge our edits and passwords.

Needs Debian's libreoffice-calc, python3-uno, python3-openpyxl and python3-msoffcrypto-tool.
"""

import io
import os
import random
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import msoffcrypto
import openpyxl
import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from openpyxl.workbook.defined_name import DefinedName
from samples import connect, export

LIBRARY = os.environ.get("XLSX_LIBRARY", Path(__file__).parents[2] / "build/xlsx.so")
WORKBOOKS = int(os.environ.get("XLSX_WORKBOOKS", "30"))


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def plain(formula):
    """One spelling for what two programs write differently."""
    text = re.sub(r"(\$?[A-D]\$?\d+):\1(?!\d)", r"\1", formula.replace("'", ""))
    return re.sub(r"(Data!)?#REF!(#REF!|:#REF!|\$?\d+|\$?[A-D]#REF!)*", "#REF!", text)


class RandomList:
    """A list in the columns A and B, with a total and more cells below it, and references to them all."""

    def __init__(self, seed, path):
        self.random = pick = random.Random(seed)
        self.first = pick.randint(2, 4)
        self.last = self.first + pick.randint(1, 5)
        self.count = pick.choice([n for n in range(1, 10) if n != self.last + 1 - self.first])
        self.followers = set()
        book = openpyxl.Workbook()
        data, other = book.active, book.create_sheet("Other")
        data.title = "Data"
        data.cell(self.first - 1, 1, "item"), data.cell(self.first - 1, 2, "qty")
        for row in range(self.first, self.last + 1):
            data.cell(row, 1, f"old {row}"), data.cell(row, 2, row)
        data.cell(self.last + 1, 1, "Total")
        data.cell(self.last + 1, 2, f"=SUM(B{self.first}:B{self.last})")
        self.followers.add(("Data", 1))
        for row in range(self.last + 3, self.last + 9):
            data.cell(row, 3, row * 10), data.cell(row, 4, row * 100)
            data.cell(row, 6, self.formula(("Data", row - self.last), ""))
        for row in range(1, 25):
            other.cell(row, 1, self.formula(("Other", row), "Data!"))
        for name in ("One", "Two", "Three"):
            book.defined_names.append(DefinedName(name, attr_text=f"Data!{self.cells(name, is_fixed=True)}"))
        book.save(path)

    def cells(self, key, is_fixed=False):
        pick = self.random
        top = pick.randint(1, self.last + 8)
        bottom = pick.choice([top, pick.randint(top, self.last + 12)])
        left = pick.choice("BCD")
        right = left if top == bottom else pick.choice("BCD"["BCD".index(left) :])
        if left == "B" and top <= self.first and bottom >= self.last:
            self.followers.add(key)

        def corner(column, row):
            return "".join(("$" if is_fixed or pick.random() < 0.5 else "") + str(x) for x in (column, row))

        return corner(left, top) + (f":{corner(right, bottom)}" if bottom > top else "")

    def formula(self, key, sheet):
        function = self.random.choice(["SUM", "COUNT", "MAX", "ROWS"])
        return f"={function}({sheet}{self.cells(key)})"

    def rows(self):
        return "SELECT 'new' AS item, column1 AS qty FROM (VALUES {})".format(
            ", ".join(f"({n})" for n in range(self.count))
        )

    def refill(self, sheet):
        more = self.count - (self.last + 1 - self.first)
        if more > 0:
            sheet.Rows.insertByIndex(self.last, more)
        else:
            sheet.Rows.removeByIndex(self.last + more, -more)
        for n in range(self.count):
            sheet.getCellByPosition(0, self.first - 1 + n).String = "new"
            sheet.getCellByPosition(1, self.first - 1 + n).Value = n
        # By our own rule, the total follows the list.
        end = self.first + self.count - 1
        sheet.getCellByPosition(1, end).Formula = f"=SUM(B{self.first}:B{end})"

    def contents(self, path):
        """Each formula with its result, and each name, but for those that follow the list."""
        formulas, results = (openpyxl.load_workbook(path, data_only=saved) for saved in (False, True))
        found = {name.name: plain(name.attr_text) for name in formulas.defined_names.definedName}
        for sheet in formulas:
            for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
                is_data = sheet.title == "Data"
                key = (sheet.title, cell.row - (self.first + self.count - 1) if is_data else cell.row)
                found[key] = plain(cell.value), results[sheet.title][cell.coordinate].value
        return {key: value for key, value in found.items() if key not in self.followers}


class LibreOffice(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        address = f"pipe,name=xlsx{os.getpid()};urp;"
        profile = f"-env:UserInstallation={(cls.folder / 'profile').as_uri()}"
        office = subprocess.Popen(["soffice", "--headless", "--norestore", profile, f"--accept={address}"])
        cls.addClassCleanup(office.wait, 60)
        context = uno.getComponentContext()
        resolver = context.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        for attempts_left in range(240, -1, -1):
            try:
                remote = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
                break
            except NoConnectException:
                if attempts_left == 0:
                    raise
                time.sleep(0.5)
        cls.desktop = remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
        cls.addClassCleanup(cls.desktop.terminate)
        cls.db = connect(LIBRARY)

    def open(self, path, **options):
        return self.desktop.loadComponentFromURL(
            path.as_uri(), "_blank", 0, properties(Hidden=True, **options)
        )

    def test_references_move_as_when_it_inserts_and_deletes_rows(self):
        for seed in range(WORKBOOKS):
            template, ours, theirs = (self.folder / f"{name}{seed}.xlsx" for name in ("in", "ours", "theirs"))
            made = RandomList(seed, template)
            keys = {"template": str(template), "range": f"Data!A{made.first - 1}", "if_exists": "replace"}
            export(self.db, made.rows(), ours, keys)
            document = self.open(template)
            made.refill(document.Sheets.getByName("Data"))
            document.calculateAll()
            document.storeToURL(theirs.as_uri(), properties(FilterName="Calc MS Excel 2007 XML"))
            document.close(True)
            mine, judged = made.contents(ours), made.contents(theirs)
            self.assertEqual(mine.keys(), judged.keys())
            for key, entry in mine.items():
                with self.subTest(seed=seed, key=key):
                    # Of #REF!, Excel's ROWS gives #REF! and its COUNT 0. LibreOffice gives 1 and #REF!.
                    is_broken = isinstance(entry, tuple) and entry[0].startswith(
                        ("=ROWS(#REF", "=COUNT(#REF")
                    )
                    self.assertEqual(*((entry[0], judged[key][0]) if is_broken else (entry, judged[key])))

    def test_others_open_a_protected_workbook(self):
        for count in (1, 20_000):
            path = self.folder / f"locked{count}.xlsx"
            rows = f"WITH n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT {count}) SELECT * FROM n"
            export(self.db, rows, path, {"password": "Grüße, 東京"})
            with path.open("rb") as stream:
                locked, opened = msoffcrypto.OfficeFile(stream), io.BytesIO()
                locked.load_key(password="Grüße, 東京", verify_password=True)
                locked.decrypt(opened, verify_integrity=True)
            self.assertEqual(openpyxl.load_workbook(opened).active.cell(count + 1, 1).value, count)
            document = self.open(path, Password="Grüße, 東京")
            self.assertEqual(document.Sheets.getByIndex(0).getCellByPosition(0, count).Value, count)
            document.close(True)
