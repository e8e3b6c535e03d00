"""Installs each package outside the checkout and reads a workbook with it.

Run `make package` first. The git URLs give the last commit, not the working tree. BUILD_PYTHON names
a Python that has scikit-build-core. As root, the .deb is really installed, and removed again.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
sys.path.append(str(ROOT / "tests/shell"))
from python_package import code_in_manual  # noqa: E402

CREATE = "CREATE VIRTUAL TABLE t USING xlsx('orders.xlsx')"
QUERY = "SELECT count(*) || ' ' || min(ZIP) FROM t"
ANSWER = "5 00501"
IN_PYTHON = f"""import sqlite3, sqlite_xlsx
db = sqlite3.connect(':memory:')
sqlite_xlsx.load(db)
db.execute({CREATE!r})
print(db.execute({QUERY!r}).fetchone()[0])"""
GUARDS = """import assert from "node:assert";
import { readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { load } from "sqlite-xlsx";
function value(options, source, call = "xlsx_value(?, 'A4')") {
  const db = new Database(":memory:");
  load(db, options);
  return db.prepare(`SELECT ${call}`).pluck().get(source);
}
assert.equal(value({ files: false }, readFileSync("orders.xlsx")), 1001);
assert.throws(() => value({ files: false }, "orders.xlsx"), /BLOB/);
assert.equal(value({ folders: ["."] }, "orders.xlsx"), 1001);
assert.throws(() => value({ folders: ["sql"] }, "orders.xlsx"), /setting folders/);
assert.throws(() => value({ writableFolders: [] }, "a.xlsx", "xlsx_export('SELECT 1', ?)"), /writable/);
assert.throws(() => value({ folder: [] }, "orders.xlsx"), /no option folder/);
"""


def package(suffix):
    (path,) = (ROOT / "build/dist").glob(f"*{suffix}")
    return path


class Packages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(ROOT / "sql/samples/orders.xlsx", self.folder)

    def call(self, *command, **variables):
        done = subprocess.run(
            command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        return done.stdout.strip()

    def in_shell(self, **variables):
        return self.call("sqlite3", ":memory:", ".load xlsx", CREATE, QUERY, **variables)

    def test_only_the_entry_points_are_exported(self):
        symbols = self.call(
            "nm", "--dynamic", "--defined-only", "--format=just-symbols", ROOT / "build/xlsx.so"
        )
        self.assertEqual(symbols.split(), ["sqlite3_xlsx_init", "sqlite3_xlsxnofile_init"])

    def test_every_package_has_the_librarys_version(self):
        version = self.call("sqlite3", ":memory:", f".load {ROOT / 'build/xlsx'}", "SELECT xlsx_version()")
        for suffix in (".deb", ".whl", ".tgz"):
            self.assertIn(version.removeprefix("v"), package(suffix).name)

    def test_cmake_install(self):
        self.call("cmake", "--install", ROOT / "build", DESTDIR=str(self.folder))
        (library,) = self.folder.glob("usr/lib/**/xlsx.so")
        self.assertEqual(self.in_shell(LD_LIBRARY_PATH=str(library.parent)), ANSWER)

    def test_deb_names_its_dependencies(self):
        depends = self.call("dpkg-deb", "--field", package(".deb"), "Depends")
        for name in (
            "libzip",
            "libisal",
            "libexpat",
            "libicu",
            "libcctz",
            "libfmt",
            "libmbedcrypto",
            "libargon2",
            "libgumbo",
            "tzdata",
        ):
            self.assertIn(name, depends)

    @unittest.skipUnless(os.geteuid() == 0, "installing a .deb needs root")
    def test_deb(self):
        self.call("dpkg", "--install", package(".deb"))
        self.addCleanup(self.call, "dpkg", "--remove", "sqlite-xlsx")
        self.assertEqual(self.in_shell(), ANSWER)

    def test_fetch_content(self):
        commit = self.call("git", "-C", ROOT, "rev-parse", "HEAD")
        project = ROOT / "tests/packages/embedding"
        self.call(
            "cmake", "-S", project, "-B", "build", f"-DREPOSITORY={ROOT.as_uri()}", f"-DCOMMIT={commit}"
        )
        self.call("cmake", "--build", "build", "--parallel", str(os.cpu_count()))
        self.assertEqual(self.call("build/embedding", f"{CREATE}; {QUERY}"), ANSWER)

    def test_wheel(self):
        self.call("/usr/bin/python3", "-m", "venv", "venv")
        self.call("venv/bin/pip", "install", "--no-index", package(".whl"))
        self.assertEqual(self.call("venv/bin/python", "-c", IN_PYTHON), ANSWER)
        answer = self.call("venv/bin/sqlite-xlsx", "orders.xlsx", QUERY, "--csv")
        self.assertEqual(answer.splitlines()[1], ANSWER)
        self.assertTrue(any(self.folder.glob("venv/**/sqlite_xlsx/py.typed")))
        without_loading = (
            "import sqlite_xlsx\ntry: sqlite_xlsx.load(object())\nexcept Exception as e: print(e)"
        )
        self.assertIn("cannot load extensions", self.call("venv/bin/python", "-c", without_loading))

    def test_pip_from_git(self):
        pip = [os.environ.get("BUILD_PYTHON", "python3"), "-m", "pip"]
        install = ["install", "--no-build-isolation", "--target", "site", f"git+{ROOT.as_uri()}"]
        self.call(*pip, *install, CCACHE_BASEDIR=tempfile.gettempdir())
        self.assertEqual(self.call("/usr/bin/python3", "-c", IN_PYTHON, PYTHONPATH="site"), ANSWER)

    def test_npm(self):
        (self.folder / "package.json").write_text("{}")
        # Where better-sqlite3 has to be compiled, Node's own headers serve, and speed does not matter.
        node_folder = Path(shutil.which("node")).resolve().parents[1]
        quick = {"npm_config_nodedir": str(node_folder), "CFLAGS": "-O0", "CXXFLAGS": "-O0", "JOBS": "max"}
        self.call("npm", "install", "better-sqlite3@12", package(".tgz"), **quick)
        program = f"""import Database from "better-sqlite3";
            import {{ load }} from "sqlite-xlsx";
            const db = new Database(":memory:");
            load(db);
            console.log(db.exec({CREATE!r}).prepare({QUERY!r}).pluck().get());"""
        self.assertEqual(self.call("node", "--input-type=module", "-e", program), ANSWER)
        self.assertTrue((self.folder / "node_modules/sqlite-xlsx/index.d.ts").exists())
        (self.folder / "sql").symlink_to(ROOT / "sql")
        self.call("node", "--input-type=module", "-e", GUARDS)
        self.assertEqual(self.call("node", "--input-type=module", "-e", code_in_manual("js", "load")), "5")
