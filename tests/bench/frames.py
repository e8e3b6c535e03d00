"""A pandas frame of the orders, beside pandas' own fastest reader."""

import shutil
import subprocess
from pathlib import Path

from jobs import workbook
from measure import Bench, Contestant, output
from race import PEER_PYTHON

PACKAGE = Path(__file__).absolute().parents[2] / "packaging/python/sqlite_xlsx"
NO_PANDAS = "pandas is skipped. To compare with it, give PEER_PYTHON pandas and python-calamine."
PROGRAM = """import sys, time
sys.path.insert(0, sys.argv[2])
import pandas, python_calamine, sqlite_xlsx
start = time.perf_counter()
frame = {}
print(time.perf_counter() - start, frame.shape)"""
CALLS = {
    "to_pandas": "sqlite_xlsx.read(sys.argv[1]).to_pandas()",
    "read_excel": "pandas.read_excel(sys.argv[1], engine='calamine')",
}


def frames(bench: Bench) -> None:
    if subprocess.run([PEER_PYTHON, "-c", "import pandas, python_calamine"], capture_output=True).returncode:
        print(NO_PANDAS)
        return
    book = workbook(bench, "orders")
    site = bench.folder / "site"
    shutil.copytree(PACKAGE, site / PACKAGE.name, dirs_exist_ok=True)
    shutil.copy(bench.extension, site / PACKAGE.name / "xlsx.so")
    shapes = set()

    def contestant(call: str) -> Contestant:
        def seconds() -> float:
            time, shape = output([PEER_PYTHON, "-c", PROGRAM.format(call), str(book), str(site)]).split(
                " ", 1
            )
            shapes.add(shape)
            return float(time)

        return seconds

    times = bench.best_milliseconds({name: contestant(call) for name, call in CALLS.items()})
    assert len(shapes) == 1, shapes
    bench.show("the orders as a pandas frame", times)
    bench.judge("to_pandas, times read_excel", times["to_pandas"] / times["read_excel"], most=0.4)
