"""Writes the sample workbooks beside this file. All the data is made up. Needs openpyxl."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from openpyxl import Workbook  # type: ignore[import-untyped]
from openpyxl.chart import BarChart, Reference  # type: ignore[import-untyped]
from openpyxl.comments import Comment  # type: ignore[import-untyped]
from openpyxl.styles import Font  # type: ignore[import-untyped]
from openpyxl.worksheet.table import Table, TableStyleInfo  # type: ignore[import-untyped]

Rows = Sequence[Sequence[object]]
HERE = Path(__file__).parent


def workbook(**sheets: Rows) -> Workbook:
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = "Billing"
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def orders() -> Workbook:
    """A sheet as people make them: a title, a totals row, a note, and values typed as text."""
    book = workbook(
        Orders=[
            ["Orders, March 2026"],
            [],
            ["Order No", "Placed", "Region", "ZIP", "Total"],
            [1001, date(2026, 3, 2), "North", 501, 1200.5],
            [1002, date(2026, 3, 9), "South", 10115, 310],
            [1003, "17.03.2026", "North", 2134, "2,400.00"],
            [1004, date(2026, 3, 23), "West", 94105, "TBD"],
            [1005, date(2026, 3, 30), "South", 60601, 89.5],
            ["Total", None, None, None, 4000],
            [],
            ["Amounts are without tax."],
        ]
    )
    for row in range(4, 9):
        book["Orders"][f"D{row}"].number_format = "00000"
    return book


def budget() -> Workbook:
    """A workbook with something of every kind to audit."""
    book = workbook(
        Plan=[
            ["Item", "Units", "Price", "Cost"],
            ["Paper", 40, 4.5, "=B2*C2"],
            ["Toner", 6, "#N/A", None],
            ["Stamps", 200, 0.85, 170],
        ],
        Rates=[["Tax", "Rate"], ["Standard", 0.2]],
    )
    plan = book["Plan"]
    plan["C3"].comment = Comment("Ask for a new quote", "Purchasing")
    plan["A2"].hyperlink = "https://shop.example/paper"
    plan.row_dimensions[4].hidden = True
    book["Rates"].sheet_state = "hidden"
    return book


def spending() -> Workbook:
    """A cross-tab: months run across, departments head their rows, and an account is named only once."""
    return workbook(
        Spending=[
            ["Version", "draft"],
            [],
            ["Account", "Supplier", "Jan 2026", "Feb 2026", "Mar 2026", "Total"],
            ["Sales"],
            ["Travel", "Rail", 120.5, 80, None, 200.5],
            [None, "Hotels", 310, None, 95, 405],
            ["Office"],
            ["Rent", "Landlord", 950, 950, 975, 2875],
            ["Post", "Courier", 14, 22.25, 9, 45.25],
        ]
    )


def claim(department: str, day: date, amount: float, purpose: str) -> Workbook:
    """A form, where each value stands next to its label."""
    return workbook(
        Claim=[
            ["Expense claim"],
            [],
            ["Department:", department, None, "Date:", day],
            ["Amount:", amount],
            [],
            ["Purpose"],
            [purpose],
        ]
    )


def report_template() -> Workbook:
    """An empty report: a named cell, an Excel table, and a formula and a chart that read the table."""
    book = workbook(
        Report=[
            ["Sales by region"],
            ["Last sale"],
            ["All regions", "=SUM(Regions[Amount])"],
            [],
            ["Region", "Amount"],
        ]
    )
    sheet = book["Report"]
    sheet["A1"].font = Font(bold=True, size=14)
    sheet["B2"].number_format = "yyyy-mm-dd"
    sheet["B3"].number_format = sheet["B6"].number_format = "#,##0.00"
    sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 14
    book.create_named_range("LastSale", sheet, "$B$2")
    style = TableStyleInfo(name="TableStyleMedium2", showRowStripes=True)
    sheet.add_table(Table(displayName="Regions", ref="A5:B6", tableStyleInfo=style))
    chart = BarChart()
    chart.add_data(Reference(sheet, range_string="Report!B5:B6"), titles_from_data=True)
    chart.set_categories(Reference(sheet, range_string="Report!A6:A6"))
    sheet.add_chart(chart, "D2")
    return book


def invoice_template() -> Workbook:
    """An invoice with two blank lines, which calculate their amounts, and a total below them."""
    book = workbook(
        Invoice=[
            ["Invoice"],
            ["Customer"],
            ["Date"],
            [],
            ["Item", "Quantity", "Price", "Amount"],
            [None, None, None, "=B6*C6"],
            [None, None, None, "=B7*C7"],
            ["Total", None, None, "=SUM(D6:D7)"],
        ]
    )
    sheet = book["Invoice"]
    sheet["A1"].font = Font(bold=True, size=14)
    for cell in (*sheet[5], *sheet[8]):
        cell.font = Font(bold=True)
    for address in ("C6", "C7", "D6", "D7", "D8"):
        sheet[address].number_format = "#,##0.00"
    sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 16
    book.create_named_range("Customer", sheet, "$B$2")
    return book


def loan_model() -> Workbook:
    """A model with named inputs, a rate that it looks up, and a named result."""
    book = workbook(
        Loan=[
            ["Amount", 10000],
            ["Years", 5],
            ["Rate", "=VLOOKUP(Years,Rates!A2:B4,2)"],
            ["Payment", "=ROUND(PMT(B3/12,Years*12,-Amount),2)"],
        ],
        Rates=[["From years", "Rate"], [1, 0.039], [5, 0.045], [15, 0.052]],
    )
    for name, cell in {"Amount": "$B$1", "Years": "$B$2", "Payment": "$B$4"}.items():
        book.create_named_range(name, book["Loan"], cell)
    return book


# A German bank's export, in Windows-1252, and the books that it should agree with.
STATEMENT = """\
Konto;DE00 1234 5678
Zeitraum;März 2026

Buchungstag;Empfänger;Referenz;Betrag
02.03.2026;Müller GmbH;R-101;-1.250,00
09.03.2026;Stadtwerke;R-102;-89,90
31.03.2026;Bank;Gebühr;-12,50
"""
LEDGER: Rows = [["Reference", "Amount"], ["R-101", -1250], ["R-102", -98.9], ["R-103", -400]]

CLAIMS = {
    "101": ("Sales", date(2026, 3, 4), 86.4, "Train to the trade fair"),
    "102": ("Office", date(2026, 3, 11), 19.9, "Printer paper"),
    "103": ("Sales", date(2026, 3, 18), 142, "Hotel, one night"),
}

# Each month's columns are a little different.
SALES: dict[str, Rows] = {
    "2026-01": [
        ["Date", "Region", "Amount"],
        [date(2026, 1, 12), "North", 120.5],
        [date(2026, 1, 20), "South", 80],
    ],
    "2026-02": [
        ["February sales"],
        ["Region", "Date", "Amount", "Channel"],
        ["North", date(2026, 2, 3), 200, "web"],
        ["North", date(2026, 2, 17), 45.25, "shop"],
        ["Total", None, 245.25],
    ],
    "2026-03": [["date", "region", "Net amount"], [date(2026, 3, 5), "South", 310]],
}

# Two versions of a price list. Besides its values, the order of its rows and columns has changed.
PRICES: dict[str, Rows] = {
    "old": [["Item", "Price"], ["Paper", 4.5], ["Toner", None], ["Stamps", 0.85], ["Pens", 1.2]],
    "new": [["Price", "Item"], [2.1, "Folders"], [4.75, "Paper"], [1.2, "Pens"], [62, "Toner"]],
}

if __name__ == "__main__":
    orders().save(HERE / "orders.xlsx")
    budget().save(HERE / "budget.xlsx")
    for month, rows in SALES.items():
        workbook(Sales=rows).save(HERE / "sales" / f"{month}.xlsx")
    spending().save(HERE / "spending.xlsx")
    for number, entries in CLAIMS.items():
        claim(*entries).save(HERE / "claims" / f"{number}.xlsx")
    report_template().save(HERE / "templates" / "report.xlsx")
    invoice_template().save(HERE / "templates" / "invoice.xlsx")
    loan_model().save(HERE / "models" / "loan.xlsx")
    (HERE / "bank" / "statement.csv").write_text(STATEMENT, encoding="windows-1252")
    workbook(Ledger=LEDGER).save(HERE / "bank" / "ledger.xlsx")
    for version, rows in PRICES.items():
        workbook(Prices=rows).save(HERE / "prices" / f"{version}.xlsx")
