"""Writes a workbook of each kind, for other programs to judge: samples.py EXTENSION FOLDER"""

import json
import sqlite3
import sys
from pathlib import Path

SALES = """
CREATE TABLE sales(region TEXT, product TEXT, actual DECIMAL(12,2), budget DECIMAL(12,2),
  note TEXT, url TEXT);
INSERT INTO sales VALUES ('North', 'Lock', 120.5, 100, 'one' || char(10) || 'two', 'https://example.com/a b'),
  ('North', 'Key', 80, 95, NULL, 'mailto:keys@example.com'), ('South', 'Lock', 45, 60, 'R&D', '#sales!A1');
"""
FORMULAS = {
    "formulas": {"variance": "[@actual] - [@budget]", "word": 'IFS([@variance] < 0, "under", TRUE, "over")'}
}
TOTALS = {"totals": {"actual": "sum", "budget": "average", "product": "count"}}
KEYS = {
    "title": {"title": "March"},
    "totals": TOTALS,
    "subtotals": TOTALS | {"subtotals": "region"},
    "formulas": FORMULAS,
    "highlight": {
        "highlight": [
            {"when": "[@actual] < [@budget]", "color": "#C00000", "fill": "#FFEEEE", "bold": True},
            {"columns": ["actual"], "bars": True},
            {"columns": ["budget"], "scale": True},
        ]
    },
    "links": {"links": {"product": "url"}},
    "widths": {"widths": {"note": 30, "budget": 0}},
    "table": {"table": "Sales"},
    "chart": {"chart": {"type": "column", "x": "product", "y": ["actual", "budget"], "stacked": True}},
}
MARKS = "SELECT 'sales' AS sheet, column1 AS address, 'A < B' AS note FROM (VALUES ('C4'), ('A5:B5'), ('C4'))"


def export(db, source, path, keys):
    pairs = [x if isinstance(x, str) else json.dumps(x) for pair in keys.items() for x in pair]
    db.execute(f"SELECT xlsx_export(?, ?{', ?' * len(pairs)})", [source, str(path), *pairs])


def connect(extension):
    db = sqlite3.connect(":memory:")
    db.enable_load_extension(True)
    db.load_extension(str(Path(extension).absolute()))
    db.executescript(SALES)
    return db


def write_samples(db, folder):
    every = {key: value for keys in KEYS.values() for key, value in keys.items()}
    grouped = {key: value for key, value in every.items() if key != "table"}
    tabled = {key: value for key, value in every.items() if key != "subtotals"}
    for name, keys in (KEYS | {"grouped": grouped, "tabled": tabled}).items():
        export(db, "sales", folder / f"{name}.xlsx", keys)
    rows = "SELECT region, product, actual, budget FROM sales"
    template = {"template": str(folder / "tabled.xlsx")}
    export(db, "sales", folder / "block.xlsx", template | grouped | {"range": "sales!B30"})
    export(db, None, folder / "marked.xlsx", template | {"marks": MARKS, "values": {"A1": "2026-03-31"}})
    for mode, source in (("append", rows), ("replace", f"{rows} LIMIT 1")):
        keys = {"template": str(folder / "marked.xlsx"), "range": "Sales", "if_exists": mode}
        export(db, source, folder / f"{mode}.xlsx", keys)


if __name__ == "__main__":
    write_samples(connect(sys.argv[1]), Path(sys.argv[2]))
