-- The options of layout, and tables over many files and sheets. The rules that guess are tested in core/.

-- case: sheet and range
-- sheet: Cover
--| Stock report
-- hidden sheet: Old
--| a | b
--| 1 | 2
-- sheet: Jan
--|
--|   | item | qty | memo
--|   | bolt | 10  | x
--|   | nut  | 20
-- sheet: Feb
--| item | qty
--| pin  | 30
-- in workbook: <definedNames><definedName name="Top">Jan!$B$2:$C$3</definedName></definedNames>
CREATE VIRTUAL TABLE found USING xlsx('a.xlsx');
SELECT sheet, code, message LIKE '%''Feb''%sheet=''Jan''%' FROM xlsx_problems;
--> 'Jan'|'ambiguous'|1
CREATE VIRTUAL TABLE named USING xlsx('a.xlsx', range='top');
SELECT * FROM named;
--> 'bolt'|10
CREATE VIRTUAL TABLE in_order USING xlsx('a.xlsx', range='Jan!C3:D', header=false, n INT, m TEXT);
SELECT * FROM in_order;
--> 10|'x'
--> 20|NULL
CREATE VIRTUAL TABLE every USING xlsx('a.xlsx', sheet='???', names=snake);
SELECT _sheet, * FROM every;
--> 'Jan'|'bolt'|10|'x'
--> 'Jan'|'nut'|20|NULL
--> 'Feb'|'pin'|30|NULL
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='Feb', range='Top');
--! lies in the sheet 'Jan', not in 'Feb'
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', range='Jan!B2:C4', header=1);
--! row 1 lies outside the range

-- case: an Excel table bounds the range, and what it leaves out is logged
--| item | qty
--| bolt | 10 | | aside
--| nut  | 20
--| Mean | 15
--| rod  | 99
-- relate: table ../tables/table1.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="Stock" ref="A1:B4" totalsRowCount="1"/>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT sum(qty) FROM t;
--> 30
SELECT address, code, action FROM xlsx_problems ORDER BY row_number;
--> 'D2'|'layout'|'skipped'
--> 'A4'|'layout'|'skipped'
--> 'A5'|'layout'|'skipped'
SELECT * FROM xlsx_names('a.xlsx');
--> 'Stock'|'table'|'Data'|'Data!A1:B4'

-- case: a header that a read would find too early is pinned
--| id | name
--| 7  | wanted
--|
--| id | name
--| 1  | a
--| 2  | b
-- filter: A4:B6
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(id), xlsx_ddl('t') LIKE '%range=''A4:%' FROM t;
--> '1,2'|1

-- case: a span joins its parts and spreads merged labels
--| Region | Sales |
--|        | Net   | Gross
--| North  | 1     | 2
-- after: <mergeCells><mergeCell ref="A1:A2"/><mergeCell ref="B1:C1"/></mergeCells>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', header='1:2');
SELECT group_concat(name) FROM pragma_table_info('t');
--> 'Region,Sales Net,Sales Gross'

-- case: rows to leave out
--| item     | qty | cost
--| bolt     | 1   | 5
--h nut      | 2   | 5
--| Subtotal | 3
--|
--| pin      | 4   | 5
--| END
--| rod      | 8   | 5
-- before: <cols><col min="3" max="3" hidden="1"/></cols>
CREATE VIRTUAL TABLE a USING xlsx('a.xlsx', skip_rows='["sub*", "end"]', hidden=skip, blank_rows=keep, on_warning=fail);
SELECT _row, * FROM a;
--> 2|'bolt'|1
--> 5|NULL|NULL
--> 6|'pin'|4
--> 8|'rod'|8
CREATE VIRTUAL TABLE b USING xlsx('a.xlsx', stop_at='e?d', footer=1, subtotals=keep);
SELECT group_concat(_row) FROM b;
--> '2,3,4'
CREATE VIRTUAL TABLE c USING xlsx('a.xlsx', blank_rows=stop);
SELECT group_concat(_row) FROM c;
--> '2,3'
-- The count takes in rows that skip_rows matches.
CREATE VIRTUAL TABLE d USING xlsx('a.xlsx', skip_rows='rod', footer=2);
SELECT max(_row) FROM d;
--> 6

-- case: merged=fill, also in rows that the file lacks, and from outside the range
--| region | shop | qty
--| North  | a    | 1
--|        |      | 2
--|
--| South  |      | 3
-- after: <mergeCells><mergeCell ref="A2:A4"/><mergeCell ref="A5:B5"/></mergeCells>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', merged=fill);
SELECT * FROM t;
--> 'North'|'a'|1
--> 'North'|NULL|2
--> 'North'|NULL|NULL
--> 'South'|'South'|3
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', merged=fill, range='B:C');
SELECT shop FROM u WHERE qty = 3;
--> 'South'

-- case: files whose columns drift are matched by header
-- workbook: in/1.xlsx
--| Item | Qty
--| bolt | 10
-- workbook: in/2.xlsx
--| February
--| QTY | item | Colour
--| 2.5 | nut  | red
--| Total | 2.5
-- file: in/~$1.xlsx locked
CREATE VIRTUAL TABLE t USING xlsx('in/*.xlsx');
SELECT _file, * FROM t;
--> 'in/1.xlsx'|'bolt'|10.0|NULL
--> 'in/2.xlsx'|'nut'|2.5|'red'
SELECT file, column_name FROM xlsx_problems WHERE code = 'missing_column';
--> 'in/1.xlsx'|'Colour'
SELECT name FROM xlsx_files('in/*');
--> '1.xlsx'
--> '2.xlsx'
CREATE VIRTUAL TABLE strict USING xlsx('in/*.xlsx', other_columns=fail, item TEXT, qty REAL);
--! in/2.xlsx, Data!C2 ~ 'Colour'
-- A filter on _file leaves the others unread.
-- file: in/3.xlsx {"status":503}
SELECT count(*) FROM t;
--! in/3.xlsx ~ JSON
SELECT (SELECT Item FROM t WHERE _file = 'in/2.xlsx'), (SELECT count(*) FROM t WHERE _file IN ('in/1.xlsx', 'in/2.xlsx')),
  (SELECT count(*) FROM t WHERE _file LIKE '%1.XLSX'), (SELECT count(*) FROM t WHERE _file < 'in/3'), (SELECT count(*) FROM t WHERE _file <> 'in/3.xlsx');
--> 'nut'|2|1|2|2

-- case: a filter on _sheet leaves the others unread
-- sheet: Jan
--| qty
--| 1
-- sheet: Feb
--| qty
--| bad
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*', qty INT);
SELECT qty FROM t WHERE _sheet GLOB 'J*';
--> 1
SELECT qty FROM t WHERE _sheet = 'feb' COLLATE NOCASE;
--! Feb!A2

-- case: what inference did not see is never changed in silence
--| n | d
--| 1 | 2024-01-31
-- workbook: later.xlsx
--| n           | d
--| '007        | 2024-02-01 10:00 | new
--| '2.000      | 45000
--| 501 @ 00000 | '2024-02-02
--| TRUE
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', on_error=null);
SELECT count(n), count(d) FROM t('later.xlsx');
--> 0|1
SELECT group_concat(address || ' ' || code, ', ') FROM xlsx_problems;
--> 'C2 extra_column, A2 invalid, B2 invalid, A3 invalid, B3 not_allowed, A4 invalid, A5 not_allowed'
CREATE VIRTUAL TABLE declared USING xlsx('later.xlsx', n INT, s INT FROM 'n' strict=on on_error=null);
SELECT group_concat(n), count(s) FROM declared;
--> '7,2,501,1'|0

-- case: a reading that a connection's setting decided stays with the table
--| n | amount | d
--| 1 | '2.500 | '03.04.2024
--| 2 | n/a
SELECT xlsx_config('locale', 'de-DE'), xlsx_config('null_values', 'n/a');
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
-- reopen
SELECT * FROM t;
--> 1|2500|'2024-04-03'
--> 2|NULL|NULL

-- case: a remark beside an Excel table's header is no part of it
--| store | '1 | '2 | | Updated:
--| north | 5  | 6
--| Mean  | 5  | 6
-- relate: table ../tables/table1.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="Stores" ref="A1:C3" totalsRowCount="1"/>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT store, * FROM t;
--> 'north'|'north'|5|6
SELECT address FROM xlsx_problems;
--> 'E1'
--> 'A3'

-- case: merges that start above the data, and a hidden row above the header
--h key1  | key2
--| area  | n
--|
--| North | 1
--|       | 2
-- after: <mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="B2:B3"/><mergeCell ref="A4:A5"/></mergeCells>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', merged=fill, hidden=skip, header=true);
SELECT area, n FROM t;
--> 'North'|1
--> 'North'|2
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', merged=fill, range='5:5', header=false);
SELECT * FROM u;
--> 'North'|2

-- case: a read that finds only a header says where there is more
-- sheet: Template
--| id
-- sheet: Jan
--| id
--| 1
CREATE VIRTUAL TABLE t USING xlsx(id INT);
SELECT count(*), (SELECT message LIKE '%''Jan''%' FROM xlsx_problems) FROM t('a.xlsx');
--> 0|1

-- case: a shared sum makes a totals row, but not when it runs down a column
--| item | qty | so far
--| a    | 1   | 1
--| b    | 2   | <c r="{}"><f t="shared" si="0" ref="C3:C4">SUM(C$2:C2)</f><v>1</v></c>
--| c    | 4   | <c r="{}"><f t="shared" si="0"/><v>2</v></c>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', on_warning=fail);
SELECT sum(qty) FROM t;
--> 7
