"""How the calculator's time grows with the number of formulas, and the memory that they take."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from growth import save
from make_workbooks import letters
from measure import Bench

ROWS = 20_000
MILLION = 1_000_000
# Column A has a text and column B a number that no other row has. {r} is the row, and {last} the last row.
FORMULAS = {
    "VLOOKUP": "VLOOKUP(A{r},$A$1:$B${last},2,FALSE)",
    "MATCH": "MATCH(B{r},$B$1:$B${last},0)",
    "XLOOKUP": "_xlfn.XLOOKUP(A{r},$A$1:$A${last},$B$1:$B${last})",
    "SUMIF": "SUMIF($A$1:$A${last},A{r},$B$1:$B${last})",
    "COUNTIF": "COUNTIF($A$1:$A${last},A{r})",
    "SUMIFS": "SUMIFS($B$1:$B${last},$A$1:$A${last},A{r},$C$1:$C${last},C{r})",
    "a running SUM": "SUM($B$1:B{r})",
    "a running COUNTIF": "COUNTIF($C$1:C{r},C{r})",
    "VLOOKUP in whole columns": "VLOOKUP(A{r},A:B,2,FALSE)",
    "SUMIF in whole columns": "SUMIF(C:C,C{r},B:B)",
    "a share of a whole column": "B{r}/SUM(B:B)",
}


def calculated_cell(address: str, value: int | str) -> str:
    if isinstance(value, int):
        return f'<c r="{address}"><v>{value}</v></c>'
    if value.startswith("="):
        return f'<c r="{address}"><f>{value[1:]}</f></c>'
    return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'


def calculated_sheet(rows: Iterable[Sequence[int | str]]) -> str:
    data = "".join(
        f'<row r="{r}">{"".join(calculated_cell(f"{letters(c)}{r}", v) for c, v in enumerate(row))}</row>'
        for r, row in enumerate(rows, 1)
    )
    return f"<worksheet><sheetData>{data}</sheetData></worksheet>"


def counting(bench: Bench, name: str, rows: Iterable[Sequence[int | str]], columns: str, count: int) -> str:
    """A query that needs every cell of `columns`. It is run once, to see that all have a number."""
    book: Path = bench.folder / "calculation" / f"{name}.xlsx"
    if not book.exists():
        save(book, [calculated_sheet([[f"=COUNT(S1!{columns})"]]), calculated_sheet(rows)])
    script = f"SELECT xlsx_value('{book}', 'A1');"
    if bench.run(script) != str(count):
        raise SystemExit(f"{book} lacks results")
    return script


def filled_down(bench: Bench, name: str, last: int) -> str:
    rows = (
        [f"key {r * 7919 % last}", r * 104_729 % last, r % 50, "=" + FORMULAS[name].format(r=r, last=last)]
        for r in range(1, last + 1)
    )
    return counting(bench, f"{name} {last}", rows, "D:D", last)


def calculation(bench: Bench) -> None:
    print("Times as long, with ten times the formulas:")
    for name in FORMULAS:
        times = bench.best_milliseconds(
            {str(size): bench.shell(filled_down(bench, name, size * ROWS)) for size in (1, 10)}
        )
        bench.judge(name, times["10"] / times["1"], most=12)

    numbers = range(1, MILLION // 4 + 1)
    values = ([r] * 5 for r in numbers)
    formulas = ([r, f"=A{r}*2", f"=B{r}+A{r}", f"=ROUND(C{r}/7,2)", f"=IF(D{r}>9,D{r},0)"] for r in numbers)
    plain = bench.peak_megabytes(counting(bench, "values", values, "B:E", MILLION))
    calculated = bench.peak_megabytes(counting(bench, "formulas", formulas, "B:E", MILLION))
    print("A million formulas:")
    bench.judge("bytes for each, beyond its value", (calculated - plain) * 2**20 / MILLION, most=100)
