"""The manual's upload handler."""

import unittest
from datetime import date

from python_package import code_in_manual, import_package, workbook
from shell import ROOT

MIXED = """SELECT column1 AS id, column2 AS item, column3 AS placed, column4 AS qty FROM (VALUES
  (1, 'bolt', '2026-03-02', 5), (2, 'nut', '2026-03-03', 'TBD'), (1, 'pin', NULL, 4), (4, '=1+1', NULL, 6))"""


class Uploads(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.package = import_package()

    def handle(self, upload):
        example = {}
        exec(code_in_manual("python", "handle_upload"), example)
        rows, report = example["handle_upload"](upload)
        return rows, report and list(self.package.read(report, header=1))

    def test_bad_rows_are_sent_back(self):
        rows, report = self.handle(workbook({"Orders": MIXED}))
        self.assertEqual(rows, [(1, "bolt", date(2026, 3, 2), 5), (4, "=1+1", None, 6)])
        self.assertEqual([entry[0] for entry in report], [3, 4])
        self.assertIn("'TBD'", report[0][2])

    def test_any_format(self):
        for upload in (
            b"qty;id;item;placed;note\r\n1;7;cog;2026-03-06;x\r\n",
            b"<table><tr><th>id<th>item<th>placed<th>qty<tr><td>7<td>cog<td>2026-03-06<td>1</table>",
        ):
            self.assertEqual(self.handle(upload), ([(7, "cog", date(2026, 3, 6), 1)], None))

    def test_a_bad_file_gets_a_reason_without_advice_for_programmers(self):
        for words, upload in {
            "JSON": b'{"id": 1}',
            "line 2 is not valid UTF-8": "id,item,placed,qty\n5,caf\xe9,2026-03-06,1\n".encode("cp1252"),
            "line 2": b'id,item,placed,qty\n5,"cog,2026-03-06,1\n',
            "empty": b"",
            "no header": str(ROOT / "sql/samples/orders.xlsx").encode(),
            "qty": workbook({"Orders": "SELECT 9 AS id, 'cog' AS item"}),
        }.items():
            with self.subTest(words):
                rows, [(reason,)] = self.handle(upload)
                self.assertEqual(rows, [])
                self.assertIn(words, reason)
                self.assertNotRegex(reason, "on_error|missing_columns|BLOB|xlsx_")
