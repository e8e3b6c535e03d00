"""Timing that is fair on a noisy machine: contestants take turns, and the best run of each counts."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SHELL = [os.environ.get("SQLITE3", "sqlite3"), "-batch", "-bail", "-init", os.devnull]
TYPES = {"integer": "BIGINT", "real": "DOUBLE", "money": "DOUBLE", "boolean": "BOOLEAN",
         "date": "DATE", "datetime": "TIMESTAMP", "text": "TEXT"}  # fmt: skip

Contestant = Callable[[], float]


def output(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.strip()[-300:]}")
    return done.stdout.strip()


def timed(action: Callable[[], object]) -> Contestant:
    def seconds() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return seconds


def columns_of(book: Path) -> list[dict[str, Any]]:
    """The names, kinds and checksums that make_workbooks.py wrote beside a workbook."""
    return list(json.loads(book.with_suffix(".json").read_text())["columns"])


def declared(book: Path) -> str:
    return "".join(f", {column['name']} {TYPES[column['kind']]}" for column in columns_of(book))


def scan(book: Path) -> str:
    """A query that takes every cell."""
    return "SELECT " + ", ".join(f"count({column['name']})" for column in columns_of(book)) + " FROM t;"


def create(source: Path, arguments: str = "", name: str = "t") -> str:
    return f"CREATE VIRTUAL TABLE temp.{name} USING xlsx('{source}'{arguments});\n"


@dataclass
class Bench:
    extension: Path
    folder: Path
    runs: int
    missed: list[str] = field(default_factory=list)

    def run(self, script: str) -> str:
        return output(SHELL, f".load '{self.extension}'\n{script}\n")

    def shell(self, script: str) -> Contestant:
        """A whole process of the shell, from its start to its exit."""
        return timed(lambda: self.run(script))

    def peak_megabytes(self, script: str) -> float:
        status = self.run(f"{script}\n.system grep VmHWM /proc/$PPID/status")
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def best_milliseconds(self, contestants: Mapping[str, Contestant], repeat: int = 1) -> dict[str, float]:
        rounds = [{name: run() for name, run in contestants.items()} for _ in range(self.runs * repeat)]
        return {name: 1000 * min(times[name] for times in rounds) for name in contestants}

    def judge(
        self, what: str, figure: float, *, least: float = float("-inf"), most: float = float("inf")
    ) -> None:
        target = f"at least {least:g}" if most == float("inf") else f"at most {most:g}"
        is_met = least <= figure <= most
        print(f"  {what}: {figure:.2f} ({target}){'' if is_met else ' MISSED'}", flush=True)
        if not is_met:
            self.missed.append(what)

    def show(self, title: str, times: Mapping[str, float]) -> None:
        print(f"{title}: " + ", ".join(f"{name} {value:.0f} ms" for name, value in times.items()), flush=True)
