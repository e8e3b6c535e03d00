"""A whole sheet, beside the fastest peer and the time that inflating alone takes."""

import os
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

from measure import Bench, Contestant, columns_of, create, declared, output, scan, timed

PEER_PYTHON = os.environ.get("PEER_PYTHON", "python3")
PEER = """import sys, time, fastexcel, pyarrow
start = time.perf_counter()
fastexcel.read_excel(sys.argv[1]).load_sheet(0).to_arrow()
print(time.perf_counter() - start)"""
TERMS = {"money": "CAST(round({} * 100) AS INTEGER)", "text": "length({})",
         "date": "unixepoch({})", "datetime": "unixepoch({})"}  # fmt: skip


def has_peer() -> bool:
    return (
        subprocess.run([PEER_PYTHON, "-c", "import fastexcel, pyarrow"], capture_output=True).returncode == 0
    )


def peer(book: Path) -> Contestant:
    return lambda: float(output([PEER_PYTHON, "-c", PEER, str(book)]))


def timed_by_shell(bench: Bench, setup: str, query: str) -> Contestant:
    return lambda: float(bench.run(f"{setup}\n.timer on\n{query}").split("real")[1].split()[0])


def as_gzip(book: Path) -> Path:
    """The workbook's deflate streams, untouched, as the members of one gzip file."""
    data = book.read_bytes()
    target = book.with_suffix(".gz")
    with zipfile.ZipFile(book) as archive, target.open("wb") as out:
        for part in archive.infolist():
            start = part.header_offset + 30 + sum(struct.unpack_from("<HH", data, part.header_offset + 26))
            out.write(b"\x1f\x8b\x08" + bytes(7) + data[start : start + part.compress_size])
            out.write(struct.pack("<II", part.CRC, part.file_size % 2**32))
    return target


def strings_megabytes(book: Path) -> float:
    with zipfile.ZipFile(book) as archive:
        return sum(part.file_size for part in archive.infolist() if "sharedStrings" in part.filename) / 2**20


def check_sums(bench: Bench, creation: str, original: Path) -> None:
    """Stop unless table t holds the data that was written to `original`."""
    columns = columns_of(original)
    terms = [TERMS.get(column["kind"], "CAST({} AS INTEGER)").format(column["name"]) for column in columns]
    sums = ", ".join(f"count({term}), sum({term})" for term in terms)
    if bench.run(f"{creation}SELECT {sums} FROM t;") != "|".join(f"{c['count']}|{c['sum']}" for c in columns):
        sys.exit(f"wrong checksums from {creation}")


def race(bench: Bench, book: Path, with_peer: bool) -> dict[str, float]:
    modes = {"declared": declared(book), "inferred": "", "one thread": ", threads=1" + declared(book)}
    for arguments in modes.values():
        check_sums(bench, create(book, arguments), book)
    streams = as_gzip(book)
    contestants = {"floor": timed(lambda: output(["igzip", "-t", str(streams)]))}
    contestants |= {
        mode: bench.shell(create(book, arguments) + scan(book)) for mode, arguments in modes.items()
    }
    contestants["first rows"] = bench.shell(create(book, declared(book)) + "SELECT * FROM t LIMIT 10;")
    contestants["second query"] = timed_by_shell(bench, create(book) + scan(book), scan(book))
    copy = f"{create(book)}ALTER TABLE t RENAME TO sheet; CREATE TABLE t AS SELECT * FROM sheet;"
    contestants["ordinary table"] = timed_by_shell(bench, copy, scan(book))
    if with_peer:
        contestants["fastexcel"] = peer(book)
    times = bench.best_milliseconds(contestants)
    megabytes = bench.peak_megabytes(create(book, declared(book)) + scan(book))

    bench.show(f"{book.stem} ({megabytes:.0f} MB at the peak)", times)
    for mode, least in {"declared": 11, "inferred": 9, "one thread": 4}.items() if with_peer else ():
        bench.judge(
            f"{book.stem}, {mode}, times fastexcel's speed", times["fastexcel"] / times[mode], least=least
        )
    bench.judge(f"{book.stem}, times the floor", times["declared"] / times["floor"], most=1.6)
    again = times["second query"] / times["ordinary table"]
    bench.judge(f"{book.stem}, second query, times that on an ordinary table", again, most=1.25)
    bench.judge(f"{book.stem}, first rows' share", times["first rows"] / times["declared"], most=0.15)
    bench.judge(f"{book.stem}, MB beyond the strings' XML", megabytes - strings_megabytes(book), most=32)
    return times
