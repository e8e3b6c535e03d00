"""What it costs to change a workbook, and to finish a report."""

from pathlib import Path

from calculation import calculated_sheet
from export import exporting, opening
from growth import save
from jobs import workbook
from measure import Bench

FINISHING = (
    """, 'subtotals', 'part', 'formulas', '{"twice": "[@part] * 2"}', 'totals', 'twice', 'password', 'key'"""
)


def appending(source: Path, target: Path, row: str, sheet: str) -> str:
    return exporting(row, target, f", 'template', '{source}', 'sheet', '{sheet}', 'if_exists', 'append'")


def summed_list(bench: Bench, rows: int, formulas: int, sheets: int) -> str:
    """Appends a row to a list with a total, which that many formulas on each of that many sheets read."""
    book = bench.folder / "editing" / f"{rows}-{formulas}-{sheets}.xlsx"
    if not book.exists():
        records: list[list[int | str]] = [["n", "twice"], *([r, f"=A{r}*2"] for r in range(2, rows + 2))]
        data = calculated_sheet([*records, ["Total", f"=SUM(B2:B{rows + 1})"]])
        save(
            book, [data] + [calculated_sheet([[f"=S0!$B${rows + 2}+{n}"] for n in range(formulas)])] * sheets
        )
    return appending(book, bench.folder / "edited.xlsx", "SELECT 1 AS n", "S0")


def editing(bench: Bench) -> None:
    start = opening(bench, workbook(bench, "orders"))
    whole, target = bench.folder / "whole.xlsx", bench.folder / "edited.xlsx"
    rows = "SELECT * FROM stored LIMIT 200000"
    bench.run(start + exporting(rows, whole))
    one_more = start + appending(whole, target, "SELECT * FROM stored LIMIT 1", "Sheet1")
    times = bench.best_milliseconds(
        {"written": bench.shell(start + exporting(rows, target)), "one appended": bench.shell(one_more)}
    )
    bench.show("200,000 orders", times)
    bench.judge("appending, times writing", times["one appended"] / times["written"], most=5)
    bench.judge("MB to append", bench.peak_megabytes(one_more), most=48)

    sizes = {
        "rows": ((10_000, 1, 1), (100_000, 1, 1)),
        "formulas": ((2, 10_000, 1), (2, 100_000, 1)),
        "sheets": ((2, 10, 100), (2, 10, 1_000)),
    }
    for name, (few, many) in sizes.items():
        scripts = {"few": summed_list(bench, *few), "many": summed_list(bench, *many)}
        times = bench.best_milliseconds({size: bench.shell(script) for size, script in scripts.items()})
        bench.judge(f"an edit of ten times the {name}, times the time", times["many"] / times["few"], most=12)


def reports(bench: Bench) -> None:
    start = opening(bench, workbook(bench, "orders"))
    target = bench.folder / "report.xlsx"

    def report(count: int, keys: str) -> str:
        target.unlink(missing_ok=True)
        return start + exporting(f"SELECT rowid / 500 AS part, * FROM stored LIMIT {count}", target, keys)

    def fresh(keys: str) -> float:
        return bench.shell(report(200_000, keys))()

    times = bench.best_milliseconds({"plain": lambda: fresh(""), "finished": lambda: fresh(FINISHING)})
    bench.show("200,000 orders", times)
    bench.judge("a finished report, times a plain one", times["finished"] / times["plain"], most=3)
    few, many = (bench.peak_megabytes(report(count, FINISHING)) for count in (50_000, 200_000))
    bench.judge("four times the rows, times the memory", many / few, most=1.2)
