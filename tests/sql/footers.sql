-- Rows below the header that may be no records: notes, totals, repeated headers and the labels of sections.

-- case: notes are left out, in any number and with no gap, if they read as notes
--| town | homes
--| Ely  | 900
--| Rye  | 400
--| Source: the land registry
--| * provisional
--| 1) Holiday homes are not counted
--| The count was taken in spring.
--| x = withheld
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(town) FROM t;
--> 'Ely,Rye'
SELECT group_concat(row_number), code, action, _fix FROM xlsx_problems GROUP BY 2, 3, 4;
--> '4'|'layout'|'skipped'|'footer=5'

-- case: a gap alone makes a note only of a lone text, in a table of three or more columns
-- sheet: wide
--| town | homes | shops
--| Ely  | 900   | 12
--| Rye  | 400   | 7
--|
--| Draft
-- sheet: narrow
--| town | homes
--| Ely  | 900
--| Rye  | 400
--|
--| Draft
-- sheet: no gap
--| town | homes | shops
--| Ely  | 900   | 12
--| Rye  | 400   | 7
--| Draft
-- sheet: after totals
--| town  | homes
--| Ely   | 900
--| Rye   | 400
--| Total | 1300
--| Draft
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*', town TEXT, homes INT);
SELECT _sheet FROM t WHERE town = 'Draft';
--> 'narrow'
--> 'no gap'
SELECT sheet, action FROM xlsx_problems WHERE value = 'Draft';
--> 'wide'|'skipped'
--> 'narrow'|'kept'
--> 'no gap'|'kept'
--> 'after totals'|'skipped'

-- case: totals at the end
-- sheet: spaced word
--| item | kind | qty | cost
--| bolt | iron | 1   | 10
--| nut  | zinc | 2   | 25
--| 合　計 |     | 3   | 35
-- sheet: block
--| item | kind | qty | cost
--| bolt | iron | 1   | 10
--| nut  | zinc | 2   | 25
--| pin  | zinc | 5   | 20
--|
--| Net  |      |     | =SUM(D2:D4) -> 55
--| Tax  |      |     | 7
-- sheet: word in a label
--| item | kind | qty | cost
--| bolt | iron | 1   | 10
--| nut  | zinc | 2   | 25
--| Total March | | 3 | 35
-- sheet: filled like a record
--| item | kind | qty | cost
--| bolt | iron | 1   | 10
--| nut  | zinc | 2   | 25
--| Total Grip | glue | 3 | 35
-- sheet: no sum
--| item | kind | qty | cost
--| bolt | iron | 1   | 10
--| nut  | zinc | 2   | 25
--| Total Grip | glue | 4 | 12
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*');
SELECT _sheet FROM t WHERE _row > 3 AND item <> 'pin';
--> 'filled like a record'
--> 'no sum'
SELECT sheet, row_number, action FROM xlsx_problems;
--> 'spaced word'|4|'skipped'
--> 'block'|6|'skipped'
--> 'word in a label'|4|'skipped'
--> 'filled like a record'|4|'kept'

-- case: a row that equals the sum above it stays, with a warning
-- sheet: three rows
--| shop  | qty | cost
--| Ash   | 1   | 10
--| Birch | 2   | 25
--| Cedar | 4   | 40
--| North | 7   | 75
--| Dale  | 5   | 11
-- sheet: one column
--| shop  | qty | cost
--| Ash   | 1   | 10
--| Birch | 2   | 25
--| Cedar | 4   | 40
--| Dale  | 7   | 11
-- sheet: two rows
--| shop  | qty | cost
--| Ash   | 1   | 10
--| Birch | 2   | 25
--| Cedar | 3   | 35
--| Dale  | 5   | 11
-- sheet: total word
--| shop  | qty | cost
--| Ash   | 1   | 10
--| Birch | 2   | 25
--| North (Total) | 3 | 17
--| Cedar | 4   | 40
--| Dale  | 5   | 11
--| South (Total) | 9 | 25
--| Elm   | 6   | 12
-- sheet: zeros
--| shop  | qty | cost
--| Ash   | 0   | 0
--| Birch | 0   | 0
--| Cedar | 0   | 0
--| Dale  | 0   | 0
--| Elm   | 6   | 12
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*');
SELECT count(*) FROM t;
--> 25
SELECT sheet, row_number, code, action FROM xlsx_problems;
--> 'three rows'|5|'ambiguous'|'kept'
--> 'total word'|4|'ambiguous'|'kept'
--> 'total word'|7|'ambiguous'|'kept'

-- case: a last block of another shape stays, with a warning
--| item | kind | qty | cost
--| bolt | iron | 1   | 10
--| nut  | zinc | 2   | 25
--| pin  | zinc | 5   | 20
--|
--| Rate |      |     | 0.2
--| Fee  |      |     | 3
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, action, _fix FROM xlsx_problems;
--> 6|'kept'|'footer=2'
--> 7|'kept'|'footer=2'
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', footer=0, on_warning=fail);
SELECT (SELECT count(*) FROM t), count(*) FROM u;
--> 5|5
-- Asking for the footer to be found settles no doubt.
CREATE VIRTUAL TABLE v USING xlsx('a.xlsx', footer=find, on_warning=fail);
--! A6 ~ on_warning=fail

-- case: a repeated header stays, with a warning, and starts no new table
-- sheet: figures
--| item | qty
--| bolt | 1
--| nut  | 2
--|
--| item | qty
--| pin  | 5
--| rod  | 9
-- sheet: text
--| name | town
--| Al   | Ely
--| name | town
--| Bo   | Rye
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='figures');
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', sheet='text');
SELECT (SELECT count(*) FROM t), count(*) FROM u;
--> 5|3
SELECT sheet, row_number, action, _fix FROM xlsx_problems WHERE code = 'ambiguous';
--> 'figures'|5|'kept'|'skip_rows=''["item"]'''
--> 'text'|3|'kept'|'skip_rows=''["name"]'''
SELECT sheet, range FROM xlsx_regions('a.xlsx', 'figures');
--> 'figures'|'A1:B7'

-- case: the labels of sections stay, with a warning that either value of sections settles
--| item | qty | cost
--| Metal
--| bolt | 1   | 10
--| nut  | 2   | 25
--| Wood
--| peg  | 5   | 20
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, code, action, _fix FROM xlsx_problems;
--> 2|'ambiguous'|'kept'|'sections=on'
--> 5|'ambiguous'|'kept'|'sections=on'
CREATE VIRTUAL TABLE kept USING xlsx('a.xlsx', sections=off, on_warning=fail);
CREATE VIRTUAL TABLE left_out USING xlsx('a.xlsx', sections=on, on_warning=fail);
SELECT (SELECT count(*) FROM t), (SELECT count(*) FROM kept), group_concat(item) FROM left_out;
--> 5|5|'bolt,nut,peg'

-- case: a bare number in skip_rows is a text, and no count
--| code | qty
--| 1    | 10
--| 2    | 25
--| 3    | 20
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', skip_rows=2);
SELECT group_concat(code), (SELECT count(*) FROM xlsx_problems WHERE message LIKE '%skip_rows%') FROM t;
--> '1,3'|1
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', skip_rows=2, on_warning=fail, code INT);
--! no count of rows
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', skip_rows='2', on_warning=fail);
SELECT group_concat(code) FROM u;
--> '1,3'

-- case: the subtotal of a group of one row gets a warning too
-- workbook: groups.xlsx
--| Region | Day | Amount
--| North | 2026-02-03 | 1
--| North | 2026-02-04 | 2
--| North Total | | 3
--| South | 2026-02-05 | 4
--| South Total | | 4
--| Grand Total | | 7
CREATE VIRTUAL TABLE t USING xlsx('groups.xlsx');
SELECT value FROM xlsx_problems ORDER BY row_number;
--> 'North Total'
--> 'South Total'
--> 'Grand Total'
