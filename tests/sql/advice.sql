-- The column _fix. tests/host/layout_properties_test.cpp follows the advice for many more sheets.

-- case: for one sheet the advice is a number, and the message gives it too
--| Stock
--|
--| item  | qty | cost
--| bolt  | 10  | 5
--| nut   | 25  | 7
--| Total | 35  | 12
--| Source: the store
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, _fix, instr(message, _fix) > 0 FROM xlsx_problems;
--> 1|'header=3'|1
--> 6|'footer=2'|1
--> 7|'footer=2'|1
SELECT count(*) FROM pragma_table_info('xlsx_problems') WHERE name = '_fix';
--> 0
CREATE VIRTUAL TABLE fixed USING xlsx('a.xlsx', header=3, footer=2, on_warning=fail);
CREATE VIRTUAL TABLE found USING xlsx('a.xlsx', header=find, footer=find, on_warning=fail);
SELECT (SELECT group_concat(_row) FROM fixed), group_concat(_row) FROM found;
--> '4,5'|'4,5'
SELECT table_name, row_number, action, _fix FROM xlsx_problems WHERE table_name <> 't';
--> 'found'|1|'skipped'|NULL
--> 'found'|6|'skipped'|NULL
--> 'found'|7|'skipped'|NULL

-- case: where files differ the advice is find, even if one of them gives no warning
-- workbook: in/1.xlsx
--| Stock
--| item  | qty
--| bolt  | 10
--| nut   | 25
--| Total | 35
-- workbook: in/2.xlsx
--| item  | qty
--| pin   | 20
--| rod   | 70
CREATE VIRTUAL TABLE t USING xlsx('in/*.xlsx');
SELECT file, _fix, instr(message, _fix) > 0 FROM xlsx_problems;
--> 'in/1.xlsx'|'header=find'|1
--> 'in/1.xlsx'|'footer=find'|1
-- A read of one file does not change it.
SELECT count(*) FROM t WHERE _file = 'in/1.xlsx';
--> 2
SELECT group_concat(_fix) FROM xlsx_problems;
--> 'header=find,footer=find'
CREATE VIRTUAL TABLE u USING xlsx('in/*.xlsx', header=find, footer=find, on_warning=fail);
SELECT group_concat(item) FROM u;
--> 'bolt,nut,pin,rod'

-- case: where files agree it is the number, and entries about one option share a value
-- workbook: same/1.xlsx
--| March
--| shop  | qty
--| Ash   | 10
--| Birch | 25
--| North total | 35
--| Cedar | 4
-- workbook: same/2.xlsx
--| April
--| shop  | qty
--| Dale  | 20
--| Elm   | 70
--| South total | 90
--| Fir   | 6
CREATE VIRTUAL TABLE t USING xlsx('same/*.xlsx', subtotals=warn);
SELECT action, _fix, count(*) FROM xlsx_problems GROUP BY 1, 2;
--> 'kept'|'skip_rows=''["North total","South total"]'''|2
--> 'skipped'|'header=2'|2
CREATE VIRTUAL TABLE u USING xlsx('same/*.xlsx', header=2, skip_rows='["North total","South total"]', on_warning=fail);
SELECT sum(qty) FROM u;
--> 135

-- case: a label that a record above has too is not advised
--| shop  | qty | cost
--| North | 1   | 10
--| Birch | 2   | 25
--| Cedar | 4   | 40
--| North | 7   | 75
--| Dale  | 5   | 11
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, _fix FROM xlsx_problems;
--> 5|'subtotals=all'

-- case: a star in a label takes no record along, and the advice adds to a skip_rows of the table
--| shop   | qty | cost
--| Ash    | 1   | 10
--| Birch  | 2   | 25
--| Cedar  | 4   | 40
--| North* | 7   | 75
--| Test   | 1   | 1
--| Northampton | 5 | 11
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', skip_rows='Test');
SELECT _fix FROM xlsx_problems;
--> 'skip_rows=''["North?"]'''
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', skip_rows='Test', skip_rows='["North?"]', on_warning=fail);
SELECT group_concat(shop) FROM u;
--> 'Ash,Birch,Cedar,Northampton'

-- case: no advice skips a label that a later record has too
--| shop | qty | cost
--| Ash | 1 | 10
--| Birch | 2 | 25
--| Cedar | 4 | 40
--| North | 7 | 75
--| Dale | 5 | 11
--| North | 3 | 14
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, action, _fix FROM xlsx_problems;
--> 5|'kept'|NULL
