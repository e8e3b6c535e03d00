"""Measure the extension against its targets. The first run writes the workbooks, which takes minutes."""

import argparse
from pathlib import Path

from calculation import calculation
from chart import to_svg
from editing import editing, reports
from export import export
from formats import formats
from frames import frames
from growth import growth
from jobs import JOBS, workbook
from measure import Bench
from race import has_peer, race

NO_PEER = """fastexcel is skipped. To compare with it, install it and name its Python:
  python3 -m venv peer && peer/bin/pip install fastexcel pyarrow pandas python-calamine
  PEER_PYTHON=$PWD/peer/bin/python make bench"""


def run_race(bench: Bench) -> None:
    with_peer = has_peer()
    if not with_peer:
        print(NO_PEER)
    results = {
        name: race(bench, workbook(bench, name), with_peer)
        for name in ("orders", "numbers", "text", "inline")
    }
    if with_peer:
        (bench.folder / "speed.svg").write_text(to_svg(results))


def main() -> None:
    jobs = {"race": run_race, "formats": formats, "quadratic": growth, "export": export}
    jobs |= {"calculation": calculation, "frames": frames, "editing": editing, "reports": reports} | JOBS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extension", type=Path)
    parser.add_argument("folder", type=Path, help="where the workbooks and the chart go")
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--only", choices=jobs, action="append")
    arguments = parser.parse_args()
    bench = Bench(arguments.extension.absolute(), arguments.folder.absolute(), arguments.runs)
    for name in arguments.only or jobs:
        jobs[name](bench)
    print("missed: " + "; ".join(bench.missed) if bench.missed else "every target met")


if __name__ == "__main__":
    main()
