"""Usage: shared_checks.py LIBRARY SHARED [--export]

Runs the checks of the shared folder in one process, since starting one takes seconds under an emulator.
The check of exports needs lxml.
"""

import contextlib
import importlib.util
import io
import json
import sqlite3
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

# For XlsxWriter and openpyxl, which are pure Python. Under wine, the path needs its drive.
sys.path.append(str(Path("/usr/lib/python3/dist-packages").absolute()))
SKIPPED = set()
if sys.platform == "win32":
    # It wants a path that starts with a slash. tests/sql/details.sql asks the same for any system.
    SKIPPED.add("FAIL details.sql: a file's name, path and size")


def load(path):
    spec = importlib.util.spec_from_file_location(path.parent.name, path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def ask_in_process(library, script):
    """Stands in for the sqlite3 shell, which the corpus's check starts for each workbook."""
    answers, sql, is_discarded = defaultdict(list), "", False
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.enable_load_extension(True)
        db.load_extension(str(library))
        for line in script.split("\n"):
            if not sql.strip() and line.startswith(".once "):
                is_discarded = True
            elif sqlite3.complete_statement(sql := sql + line + "\n"):
                try:
                    rows = db.execute(sql).fetchall()
                except sqlite3.Error as error:
                    raise ValueError(str(error)) from error
                for label, *row in [] if is_discarded else (json.loads(text) for (text,) in rows):
                    answers[label].append(row)
                sql, is_discarded = "", False
    return answers


def passes(check, *arguments):
    sys.argv[1:] = map(str, arguments)
    return check.main() == 0


def cases_pass(library, shared):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        load(shared / "cases/run.py").main(str(library))
    print(output.getvalue(), end="")
    lines = output.getvalue().splitlines()
    return {line for line in lines if line.startswith("FAIL")} <= SKIPPED and not lines[-1].startswith("0 ")


def exports_pass(library, shared):
    corpus = shared / "corpus"
    with tempfile.TemporaryDirectory() as folder:
        for path in corpus.rglob("*.xl[st][xm]"):
            # The judge would replace cells that feed a data model, which is refused.
            if not path.name.startswith("CubeFromRange-"):
                Path(folder, "-".join(path.relative_to(corpus).parts)).symlink_to(path)
        return passes(load(shared / "export/check.py"), library, folder)


def main(library, shared):
    corpus = load(shared / "corpus/check.py")
    corpus.ask = ask_in_process
    has_lxml = "--export" in sys.argv
    results = [
        cases_pass(library, shared),
        passes(corpus, library),
        passes(corpus, library, shared / "formats", "--values-only"),
        passes(load(shared / "wild/check.py"), library, "--right=53", "--settled=68", "--silent=0"),
        load(shared / "display/check.py").main(str(library)) == 0,
    ]
    if has_lxml:
        results.append(exports_pass(library, shared))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*(Path(name).absolute() for name in sys.argv[1:3])))
