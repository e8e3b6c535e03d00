"""The Python package with the library under test in it, and workbooks made by that library."""

import importlib
import json
import os
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from shell import LIBRARY, ROOT, query


def install_package(folder):
    """Returns the environment in which Python finds it."""
    package = shutil.copytree(ROOT / "packaging/python/sqlite_xlsx", folder / "site/sqlite_xlsx")
    (package / "xlsx.so").symlink_to(LIBRARY)
    inherited = {name: value for name, value in os.environ.items() if name != "SQLITE_XLSX_PASSWORD"}
    return inherited | {"PYTHONPATH": str(package.parent), "PYTHONUTF8": "1", "PYTHONUNBUFFERED": ""}


def code_in_manual(language, word):
    """The one example of docs/applications.md that is in this language and has this word."""
    page = (ROOT / "docs/applications.md").read_text(encoding="utf-8")
    (code,) = [code for code in re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page) if word in code]
    return code


def import_package():
    """Imports it into this process, for as long as the calling module's tests run."""
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    sys.path.insert(0, install_package(folder)["PYTHONPATH"])
    return importlib.import_module("sqlite_xlsx")


def literal(value):
    return f"x'{value.hex()}'" if isinstance(value, bytes) else "'" + value.replace("'", "''") + "'"


def select(sql, *parameters):
    """Goes through the shell, since not every Python can load extensions."""
    statement = sql.replace("?", "{}").format(*map(literal, parameters))
    return [tuple(row.values()) for row in json.loads("".join(query(f".mode json\n{statement}")))]


def workbook(sheets):
    """The bytes of a workbook, from each sheet's name and query."""
    book = b""
    for name, rows in sheets.items():
        call = "SELECT hex(xlsx_workbook(?, 'sheet', ?" + (", 'template', ?))" if book else "))")
        book = bytes.fromhex(select(call, rows, name, *([book] if book else []))[0][0])
    return book
