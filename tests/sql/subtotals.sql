-- Rows that gather other rows: subtotals, closing totals, and the spare rows of a form.

-- case: each value of the option
--| shop        | qty | cost
--| Ash         | 11  | 120
--| Birch       | 23  | 250
--| North total | 34  | 370
--| Cedar       | 41  | 400
--| Dale        | 52  | 110
--| Elm         | 17  | 305
--| South       | 110 | 815
--| Fir         | 5   | 60
--| Total       | 149 | 1245
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,5,6,7,8,9'
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 4|'skipped'|'subtotals=skip'
--> 8|'kept'|'skip_rows=''["South"]'''
--> 10|'skipped'|'footer=1'
CREATE VIRTUAL TABLE skipped USING xlsx('a.xlsx', subtotals=skip);
SELECT group_concat(_row) FROM skipped;
--> '2,3,5,6,7,8,9'
CREATE VIRTUAL TABLE kept USING xlsx('a.xlsx', subtotals=keep, footer=find, on_warning=fail);
SELECT group_concat(_row) FROM kept;
--> '2,3,4,5,6,7,8,9'
CREATE VIRTUAL TABLE warned USING xlsx('a.xlsx', subtotals=warn);
SELECT group_concat(_row) FROM warned;
--> '2,3,4,5,6,7,8,9'
SELECT group_concat(row_number) FROM xlsx_problems WHERE table_name = 'warned' AND action = 'kept';
--> '4,8'
CREATE VIRTUAL TABLE every USING xlsx('a.xlsx', subtotals=all, footer=find, on_warning=fail);
SELECT group_concat(_row) FROM every;
--> '2,3,5,6,7,9'
CREATE VIRTUAL TABLE whole USING xlsx('a.xlsx', footer=0, on_warning=fail);
SELECT group_concat(_row) FROM whole;
--> '2,3,4,5,6,7,8,9,10'
CREATE VIRTUAL TABLE closed USING xlsx('a.xlsx', footer=0, subtotals=all);
SELECT group_concat(_row) FROM closed;
--> '2,3,5,6,7,9,10'
CREATE VIRTUAL TABLE declared USING xlsx('a.xlsx', subtotals=all, qty INT);
SELECT group_concat(_row) FROM declared;
--> '2,3,5,6,7,9'
SELECT xlsx_ddl('declared') LIKE '%subtotals=all%';
--> 1
CREATE VIRTUAL TABLE wrong USING xlsx('a.xlsx', subtotals=some);
--! subtotals ~ some

-- case: a report of Excel's Subtotal command, with groups of one row, two levels and no saved results
--| region      | town       | shop  | qty
--| {row level=3} North | Ely | Ash  | 11
--| {row level=3} North | Ely | Birch | 23
--| {row level=2} | Ely Total |      | =SUBTOTAL(9,D2:D3)
--| {row level=3} North | Rye | Cedar | 41
--| {row level=2} | Rye Total |      | =SUBTOTAL(9,D5:D5)
--| {row level=1} North Total | |    | =SUBTOTAL(9,D2:D5)
--| {row level=3} South | Looe | Dale | 0
--| {row level=2} | Looe Total |     | =SUBTOTAL(9,D8:D8)
--| {row level=1} South Total | |    | =SUBTOTAL(9,D8:D8)
--| Grand Total | |                  | =SUBTOTAL(9,D2:D8)
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,5,8'
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 4|'skipped'|'subtotals=skip'
--> 6|'skipped'|'subtotals=skip'
--> 9|'skipped'|'subtotals=skip'
--> 11|'skipped'|'footer=1'

-- case: such a report with one group, whose key is a number
--| year | qty
--| {row level=2} 2025 | 11
--| {row level=2} 2025 | 23
--| {row level=1} 2025 Total | =SUBTOTAL(9,B2:B3) -> 34
--| Grand Total | =SUBTOTAL(9,B2:B3) -> 34
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3'
SELECT group_concat(type) FROM xlsx_columns('t');
--> 'BIGINT,BIGINT'

-- case: such a report that counts and averages
--| region | shop | rate
--| {row level=2} North | Ash | 1.5
--| {row level=2} North | Birch | 2.5
--| {row level=1} North Total | =SUBTOTAL(3,B2:B3) -> 2 | =SUBTOTAL(1,C2:C3) -> 2
--| {row level=2} South | Cedar | 4
--| {row level=1} South Total | =SUBTOTAL(3,B5:B5) -> 1 | =SUBTOTAL(1,C5:C5) -> 4
--| Grand Total | =SUBTOTAL(3,B2:B5) -> 3 | =SUBTOTAL(1,C2:C5) -> 2.67
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,5'

-- case: formulas gather in many ways, and a balance or an interpolation does not
--| item   | amount                     | balance
--| rent   | 10                         | 10
--| fuel   | =(B2+B4)/2 -> 20           | =C2+B3 -> 30
--| post   | 30                         | =C3+B4 -> 60
--| | =ROUND(SUM(B2:B4),0) -> 60
--| fees   | 7                          | =C4+B6 -> 67
--| Total fees | =B6 -> 7
--| tax    | 9                          | =C6+B8 -> 76
--| Lowest | =MIN(B2:B4) -> 10
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4,6,8'

-- case: with no word, formula or outline, a subtotal needs three rows and two columns
--| shop  | qty | cost  | share
--| Ash   | 11  | 1.25  | 0.2 @ 0%
--| Birch | 23  | 2.5   | 0.3 @ 0%
--| Cedar | 41  | 4.33  | 0.1 @ 0%
--| | 75  | 8.09  | 0.25 @ 0%
--| Dale  | 52  | 1.1   | 0.4 @ 0%
--| Elm   | 17  | 3.05  | 0.1 @ 0%
--| | 69  | 4.15  | 0.3 @ 0%
--| Fir   | 5   | 6     | 0.5 @ 0%
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4,6,7,8,9'
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 5|'skipped'|'subtotals=skip'
--> 8|'kept'|'subtotals=all'

-- case: an outline shows subtotals that only repeat their group's keys
--| part | batch | mass
--| {row level=1} wire | B1 | 210
--| {row level=1} wire | B2 | 340
--| wire |    | 550
--| {row level=1} foil | B3 | 75
--| foil |    | 75
--| {row level=1} tape | B4 | 12
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,5,7'

-- case: a typed sum above its rows goes under an outline
--| shop  | qty | cost
--| North | 34  | 370
--| {row level=1} Ash   | 11  | 120
--| {row level=1} Birch | 23  | 250
--| South | 93  | 510
--| {row level=1} Cedar | 41  | 400
--| {row level=1} Dale  | 52  | 110
-- summaries above
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4,6,7'

-- case: and stays under an indent
--| shop  | qty | cost
--| North | 34  | 370
--| {cell indent=1} Ash   | 11  | 120
--| {cell indent=1} Birch | 23  | 250
--| South | 93  | 510
--| {cell indent=1} Cedar | 41  | 400
--| {cell indent=1} Dale  | 52  | 110
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4,5,6,7'

-- case: a sum under its own name is found across labels
--| line       | plan
--| Sales
--| Shops      | 1500
--| Online     | 420
--| Costs
--| Wages      | -730
--| Rent       | -215
--| Net flow   | 975
--| Loans
--| Bank       | 300
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number FROM xlsx_problems WHERE message LIKE '%sum%';
--> 8

-- case: records that only sound like totals
-- sheet: product
--| item           | qty | price
--| soap           | 10  | 2.5
--| brush          | 30  | 4
--| Total Care kit | 40  | 9.5
-- sheet: vendor
--| item  | qty | price
--| Aral  | 10  | 2.5
--| Cepsa | 30  | 4
--| Total | 17  | 3
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*');
SELECT item FROM t WHERE _row = 4;
--> 'Total Care kit'
--> 'Total'
SELECT sheet, row_number, action FROM xlsx_problems;
--> 'product'|4|'kept'
--> 'vendor'|4|'kept'

-- case: a closing total needs no label, and may have strays below it
--| shop  | item | qty | cost
--| Ash   | bolt | 11  | 120
--| Birch | nut  | 23  | 250
--| Cedar | pin  | 41  | 400
--| |      | 75  | 770
--|
--| Counted on the last day of May.
--| |      |     |     | | 17
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4'

-- case: the closing total of an export that was cut short
--| day        | text | kind | paid
--| 2026-01-05 | rent | out  | 400
--| 2026-01-06 | fuel | out  | 65
--| 2026-01-09 | post | out  | 12
--|
--| | Turnover total | | 9120
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4'

-- case: labels and values below wide records are notes
--| well | sample | target | dye | ct
--| 1    | S1     | G1     | FAM | 11.5
--| 2    | S2     | G1     | VIC | 26.5
--| 3    | S3     | G2     | FAM | 10.25
--|
--| Analysis | Multiplex
--| Confidence | 95
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4'

-- case: spare rows get one entry, and a row with typed text is none
--| no | item   | qty | cost
--| 1  | tape   | 2   | =C2*3 -> 6
--| 2  | glue   | 5   | =C3*3 -> 15
--| 3  | sample |     | =C4*3 -> 0
--| 4  |        |     | =C5*3 -> 0
--| 5  |        |     | =C6*3 -> 0
--| Total |     |     | =SUM(D2:D6) -> 21
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4'
SELECT row_number, message LIKE '%spare%row 6%' FROM xlsx_problems;
--> 5|1
--> 7|0

-- case: sections nest by indent
--| account | amount
--| Assets
--| {cell indent=1} Current
--| {cell indent=2} Till | 300
--| {cell indent=1} Fixed
--| {cell indent=2} Van | 5000
--| Debts
--| {cell indent=1} Loan | 2500
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sections=on);
SELECT section, account FROM t;
--> 'Assets / Current'|'Till'
--> 'Assets / Fixed'|'Van'
--> 'Debts'|'Loan'

-- case: and by outline or column
--| group | kind | account | amount
--| Assets
--| | Current
--| |       | Till | 300
--| | Fixed
--| |       | Van  | 5000
--| |       | Shed | 70
--| {row level=1} | Leased
--| {row level=2} | | Crane | 900
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sections=on);
SELECT DISTINCT section FROM t;
--> 'Assets / Current'
--> 'Assets / Fixed'
--> 'Assets / Fixed / Leased'

-- case: an opening balance stays with a warning, and a closing one is left out
--| day        | text              | kind | paid | balance
--|            | Balance at 1 May  |      |      | 900
--| 2026-05-05 | rent              | out  | 400  | 500
--| 2026-05-06 | Balance transfer  | out  | 65   | 435
--| 2026-05-09 | post              | out  | 12   | 423
--|            | Balance at 31 May |      |      | 423
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, action FROM xlsx_problems;
--> 2|'kept'
--> 6|'skipped'

-- case: a star marks a subtotal, and the charges of an invoice belong to its total
-- sheet: stars
--| mark | item | kind | amount
--|      | bolt | iron | 120.5
--|      | nut  | zinc | 310.25
--| *    |      |      | 430.75
--|      | pin  | zinc | 55
-- sheet: invoice
--| mark | item | kind     | amount
--| a    | bolt | iron     | 7
--| b    | nut  | zinc     | 31
--|      |      | Subtotal | 38
--|      |      | VAT      | 7.6
--|      |      | Total    | 45.6
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*');
SELECT _sheet, group_concat(_row) FROM t GROUP BY 1;
--> 'invoice'|'2,3'
--> 'stars'|'2,3,5'

-- case: a typed sum above its rows gets a warning
--| shop  | qty | cost
--| North | 34  | 375
--| Ash   | 11  | 120
--| Birch | 23  | 255
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, action FROM xlsx_problems;
--> 2|'kept'
