"""What both handlers of docs/uploads.md must do. tests/packages runs the one in Node."""

import contextlib
import json
import re
import sqlite3

from python_package import select, workbook
from shell import ROOT

COLUMNS = "SELECT column1 AS id, column2 AS item, column3 AS placed, column4 AS qty FROM "
MIXED = """(VALUES (1, 'bolt', '2026-03-02', 5), (2, '=1+1', '2026-03-03', 'TBD'),
  (3, 'pin', '2026-03-04', -4), (4, 'rod', '2026-03-05', 6))"""
ALL_BAD = """WITH RECURSIVE n(id) AS (SELECT 100 UNION ALL SELECT id + 1 FROM n WHERE id < 201)
  SELECT id, 'nut' AS item, '2026-03-02' AS placed, id = 100 AS qty FROM n"""


def code_in_manual(language):
    page = (ROOT / "docs/uploads.md").read_text(encoding="utf-8")
    (code,) = re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page)
    return code


def check_handler(test, folder, run):
    """`run(names)` gives those files to one connection to app.db, and returns the results as JSON.

    The workbook of rejected rows is in hexadecimal.
    """
    uploads = {
        "mixed": workbook({"Orders": COLUMNS + MIXED}),
        "csv": b"id;item;placed;qty\r\n7;cog;2026-03-06;1\r\n8;cap;2026-03-06;0\r\n",
        "html": b"<table><tr><th>id<th>item<th>placed<th>qty<tr><td>9<td>peg<td>2026-03-07<td>2</table>",
        "western": "id,item,placed,qty\n5,caf\xe9,2026-03-06,1\n".encode("cp1252"),
        "quote": b'id,item,placed,qty\n5,"cog,2026-03-06,1\n',
        "json": b'{"id": 1}',
        "empty": b"",
        "path": str(ROOT / "sql/samples/orders.xlsx").encode(),
        "narrow": workbook({"Orders": "SELECT 9 AS id, 'cog' AS item"}),
        "all_bad": workbook({"Orders": ALL_BAD}),
        "clean": workbook({"Orders": COLUMNS + "(VALUES (4, 'rod', '2026-03-05', 7))"}),
    }
    for name, content in uploads.items():
        (folder / name).write_bytes(content)
    with contextlib.closing(sqlite3.connect(folder / "app.db")) as db:
        db.executescript(code_in_manual("sqlite"))
        results = dict(zip(uploads, json.loads(run(list(uploads))), strict=True))
        stored = db.execute("SELECT * FROM orders").fetchall()
    test.assertEqual(
        stored,
        [
            (1, "bolt", "2026-03-02", 5),
            (4, "rod", "2026-03-05", 7),
            (7, "cog", "2026-03-06", 1),
            (9, "peg", "2026-03-07", 2),
        ],
    )
    test.assertEqual(
        [(entry["row"], entry["action"]) for entry in results["csv"]["reasons"]], [(3, "rejected")]
    )
    reasons = {name: "\n".join(entry["reason"] for entry in results[name]["reasons"]) for name in uploads}

    mixed = results["mixed"]
    test.assertEqual([mixed["counts"][key] for key in ("read", "written", "rejected")], [4, 2, 2])
    test.assertEqual(
        [(entry["sheet"], entry["row"]) for entry in mixed["reasons"]], [("Orders", 3), ("Orders", 4)]
    )
    test.assertRegex(reasons["mixed"], "'TBD'.*\n.*qty must be above 0")
    rows = select("SELECT cells FROM xlsx_rows(?)", bytes.fromhex(mixed["workbook"]))
    header, first, second = (list(json.loads(cells).values()) for (cells,) in rows)
    test.assertEqual(header, ["id", "item", "placed", "qty", "Row", "Problems"])
    test.assertEqual(first[:5], [2, "=1+1", "2026-03-03", "TBD", 3])
    test.assertIn("qty must be above 0", second[5])

    refusals = {
        "json": "JSON",
        "western": "line 2 is not valid UTF-8",
        "quote": "line 2",
        "empty": "empty",
        "path": "no header",
        "narrow": "qty",
        "all_bad": "above 0",
    }
    for name, words in refusals.items():
        test.assertEqual((results[name]["counts"], results[name]["workbook"]), (None, None), name)
        test.assertIn(words, reasons[name])
    test.assertNotRegex("\n".join(reasons.values()), "on_error|missing_columns|BLOB|xlsx_")

    clean = results["clean"]
    test.assertEqual((clean["counts"]["updated"], clean["reasons"], clean["workbook"]), (1, [], None))
