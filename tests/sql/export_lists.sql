-- case: an invoice uses its blank lines, grows by whole rows, and shrinks back
--| part | count | price | cost
--| {row border} hinge | 2 | 1.5 @ 0.00 | =B2*C2 -> 3
--| | | | =B3*C3 -> 0
--| | | Net | =SUM(D2:D3) -> 3
--| | | Tax | =D4*0.2 -> 0.6
CREATE TABLE lines(part, count, price);
INSERT INTO lines VALUES ('lock', 1, 10), ('key', 3, 2), ('screw', 10, 0.1);
SELECT xlsx_export('lines', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'append') ->> 'problems';
--> 0
SELECT address, formula, value FROM xlsx_cells('a.xlsx', 'Data', 'D2:D9');
--> 'D2'|'B2*C2'|3
--> 'D3'|'B3*C3'|10
--> 'D4'|'B4*C4'|6
--> 'D5'|'B5*C5'|1
--> 'D6'|'SUM(D2:D5)'|20
--> 'D7'|'D6*0.2'|4
SELECT number_format FROM xlsx_cells('a.xlsx', 'Data', 'C5');
--> '0.00'
SELECT xlsx_export('SELECT * FROM lines WHERE 0', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'replace');
SELECT group_concat(address || ' ' || formula, ', ') FROM xlsx_cells('a.xlsx');
--> 'D2 B2*C2, D3 SUM(D2:D2), D4 D3*0.2'
SELECT xlsx_export('lines', 'a.xlsx', 'range', 'Data!A1');
SELECT address, value FROM xlsx_cells('a.xlsx', 'Data', 'D5');
--> 'D5'|17
SELECT xlsx_export('SELECT *, 1 AS cost FROM lines', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'append');
--! calculates ~ cost
SELECT xlsx_export('SELECT 1 AS part, 2 AS weight', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'replace');
--! weight

-- case: records among blank rows that a total covers are all replaced
--| part | count
--| lock | 1
--|
--| key | 2
--|
--| Sum | =SUM(B2:B5) -> 3
SELECT xlsx_export('SELECT ''bolt'' AS part, 7 AS count', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT group_concat(address || ' ' || value, ', ') FROM xlsx_cells('a.xlsx') WHERE row_number > 1;
--> 'A2 bolt, B2 7, A4 Sum, B4 7'

-- case: a second table under the same total is no part of the list
--| income | amount
--| rent | 10
--|
--| costs | amount
--| power | -4
--| Total | =SUM(B2:B5) -> 6
SELECT xlsx_export('SELECT ''sales'' AS income, 20 AS amount', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT group_concat(value) FROM xlsx_cells('a.xlsx') WHERE row_number > 1;
--> 'sales,20,costs,amount,power,-4,Total,16'

-- case: a record with one cell, a word for a total or a running number ends no list
--| no | firm | sales
--| 1 | Alder | 5
--| =MAX($A$2:A2)+1 -> 2 | Total | 6
--| =MAX($A$2:A3)+1 -> 3 | Birch
--| =MAX($A$2:A4)+1 -> 4 | Cedar | 7
SELECT xlsx_export('SELECT ''Elm'' AS firm, 1 AS sales', 'a.xlsx', 'range', 'A1', 'if_exists', 'append');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number > 4;
--> '{"A":4,"B":"Cedar","C":7}'
--> '{"A":5,"B":"Elm","C":1}'

-- case: a typed total and a subtotal can't follow, and the log says so
--| part | count
--| lock | 1
--| key | 2
--| Total | 3
-- sheet: Groups
--| part | count
--| lock | 1
--| key | 2
--| Doors | =SUM(B2:B3) -> 3
--| pane | 4
--| Windows | =SUM(B5:B5) -> 4
CREATE VIEW v AS SELECT 'bolt' AS part, 7 AS count;
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'append');
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Groups!A1', 'if_exists', 'replace');
SELECT sheet, address, substr(_reason, 1, 19) FROM xlsx_problems;
--> 'Data'|'A5'|'this total is typed'
--> 'Groups'|'B3'|'the list ends at th'

-- case: spare rows with something beside them stay in the body, and a range that takes that in keeps it
--| part | count
--| lock | 1
--| key | 2 | | 100
--| Total | =SUM(B2:B3) -> 3 | | =SUM(A2:D3) -> 103
CREATE VIEW v AS SELECT 'bolt' AS part, 7 AS count;
SELECT xlsx_export('v', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT xlsx_value('a.xlsx', 'D4');
--> 107
SELECT xlsx_export('v', 'a.xlsx', 'range', 'A1', 'if_exists', 'append');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number > 2;
--> '{"A":"bolt","B":7,"D":100}'
--> '{"A":"Total","B":14,"D":114}'

-- case: with nothing below, rows leave the list with their formulas and merges
--| part | | twice
--| lock | | =ROW()*2 -> 4
-- after: <mergeCells count="2"><mergeCell ref="A1:B1"/><mergeCell ref="A2:B2"/></mergeCells>
SELECT xlsx_export('SELECT column1 AS part FROM (VALUES (1), (2))', 'a.xlsx', 'range', 'A1', 'if_exists', 'append');
SELECT address, value, merged_range FROM xlsx_cells('a.xlsx', 'Data', 'A4:C9');
--> 'A4'|2|'A4:B4'
--> 'C4'|8|NULL
SELECT xlsx_export('SELECT 5 AS part', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT xlsx_export('VALUES (1, 2)', 'a.xlsx', 'range', 'A3', 'header', 'off');
SELECT address, merged_range FROM xlsx_cells('a.xlsx') WHERE row_number > 2;
--> 'A3'|NULL
--> 'B3'|NULL

-- case: an Excel table beside another moves its totals row within its own columns
--| part | count | | site
--| lock | 1 | | north
--| Total | =SUBTOTAL(109,Parts[count]) -> 1 | | south
--| | | | east | | =B3 -> 1
-- relate: table ../tables/table1.xml
-- relate: table ../tables/table2.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="Parts" ref="A1:B3" totalsRowCount="1"><tableColumns><tableColumn name="part"/><tableColumn name="count"/></tableColumns></table>
-- part: xl/tables/table2.xml <table xmlns="{main}" displayName="Sites" ref="D1:D4"><tableColumns><tableColumn name="site"/></tableColumns></table>
CREATE VIEW v(part, count) AS VALUES ('key', 2), ('bolt', 3);
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Parts', 'if_exists', 'append');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number > 2;
--> '{"A":"key","B":2,"D":"south"}'
--> '{"A":"bolt","B":3,"D":"east","F":6}'
--> '{"A":"Total","B":6}'
SELECT xlsx_export('SELECT * FROM v LIMIT 1', 'a.xlsx', 'range', 'Parts', 'if_exists', 'replace');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number > 1;
--> '{"A":"key","B":2,"D":"north"}'
--> '{"A":"Total","B":2,"D":"south"}'
--> '{"D":"east","F":2}'
SELECT group_concat(reference, ' ') FROM xlsx_names('a.xlsx');
--> 'Data!A1:B3 Data!D1:D4'

-- case: making room cuts nothing, and pushes nothing off the sheet
--| part | count
--| lock | 1 | | note
--| Total | =SUM(B2:B2) -> 1
-- after: <mergeCells><mergeCell ref="D2:D3"/></mergeCells>
-- sheet: Array
--| part | count
--| lock | 1 | | <c r="{}"><f t="array" ref="D2:D3">1</f><v>1</v></c>
--| Total | =SUM(B2:B2) -> 1 | | 1
-- sheet: Edge
--| part | count
--| lock | 1
-- rows: <row r="1048576"><c r="A1048576"><v>1</v></c></row>
CREATE VIEW v AS SELECT 'bolt' AS part, 7 AS count;
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'append');
--! cut through ~ D2:D3
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Array!A1', 'if_exists', 'append');
--! array formula ~ D2:D3
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Edge!A1', 'if_exists', 'append');
--! A1048576 ~ off the end

-- case: an opening balance that is left alone is logged
--| paid | balance
--| 5 | =A2 -> 5
--| 6 | =B2+A3 -> 11
SELECT xlsx_export('SELECT 1 AS paid', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT address, action FROM xlsx_problems;
--> 'B2'|'kept'

-- case: a block with a header never replaces, and a range without a sheet means the only visible one
--| part | count
--| lock | 1
--| key | 2
-- hidden sheet: Lists
--| x
SELECT xlsx_export('SELECT 9 AS n', 'a.xlsx', 'range', 'B2', 'if_exists', 'replace');
--! Data!B2 ~ values
SELECT xlsx_export('SELECT 9', 'a.xlsx', 'range', 'B2', 'header', 'off', 'if_exists', 'replace') ->> 'sheets';
--> '["Data"]'
SELECT address FROM xlsx_problems;
--> 'B3'
SELECT xlsx_export('SELECT 9', 'a.xlsx', 'range', 'Dta!D1');
--! Dta
SELECT xlsx_export('SELECT 9', 'a.xlsx', 'sheet', 'Other');
SELECT xlsx_export('SELECT 9', 'a.xlsx', 'range', 'D1');
--! names no sheet

-- case: a split empties the sheets of its own values that are gone, once
CREATE TABLE pay(team, site, amount);
INSERT INTO pay VALUES ('red', 'Ayr', 1), ('blue', 'Ely', 2);
SELECT xlsx_export('pay', 'p.xlsx', 'split_by', 'site');
SELECT xlsx_export('pay', 'p.xlsx', 'split_by', 'team');
DELETE FROM pay WHERE team = 'red';
SELECT xlsx_export('pay', 'p.xlsx', 'split_by', 'team', 'if_exists', 'replace') ->> 'sheets';
--> '["blue"]'
SELECT xlsx_export('pay', 'p.xlsx', 'split_by', 'team', 'if_exists', 'replace') ->> 'problems';
--> 0
SELECT sheet, count(*) FROM xlsx_rows('p.xlsx') GROUP BY 1;
--> 'Ayr'|2
--> 'Ely'|2
--> 'blue'|2
--> 'red'|1
SELECT sheet FROM xlsx_problems;
--> 'red'

-- case: the records start where their total does, below a blank row, units or an amount brought forward
--| part | count
--|
--| lock | 1
--| key | 2
-- sheet: Ledger
--| part | count
--| Brought forward | 50
--| lock | 1
--| key | 2
--| Total | =SUM(B3:B4) -> 3
CREATE VIEW v(part, count) AS VALUES ('bolt', 7), ('nut', 8), ('pin', 9);
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'replace');
SELECT xlsx_export('v', 'a.xlsx', 'sheet', 'Ledger', 'if_exists', 'append');
SELECT sheet, group_concat(value) FROM xlsx_cells('a.xlsx') WHERE column_letter = 'B' AND row_number > 1 GROUP BY 1;
--> 'Data'|'7,8,9'
--> 'Ledger'|'50,1,2,7,8,9,27'
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Ledger!A1', 'if_exists', 'replace');
SELECT sheet, address FROM xlsx_problems;
--> 'Ledger'|'A2'

-- case: an end that is in doubt is logged, unless a total or a list beside it settles it
--| part | count
--| lock | 1
--|
--| key | 2
-- sheet: Worded
--| part | count | price
--| lock | 1 | 5
--| gate | on request | ask Ida
--| key | 2 | 6
--| Total | =SUM(B2:B4) -> 3
-- sheet: Pair
--| part | count | | other
--| lock | 1 | | a
--| | | | b
--| key | 2
CREATE VIEW v(part, count) AS VALUES ('bolt', 7);
SELECT xlsx_export('v', 'a.xlsx', 'range', column1 || '!A1', 'if_exists', 'replace') FROM (VALUES ('Data'), ('Worded'), ('Pair'));
SELECT sheet, address FROM xlsx_problems UNION ALL SELECT sheet, address FROM xlsx_cells('a.xlsx') WHERE value IN ('key', 'gate');
--> 'Data'|'A4'
--> 'Data'|'A4'

-- case: formulas that read later rows are filled down, and a closing balance is logged
--| n | left | step | mean
--| 1 | =SUM(A2:A$4) | =A3-A2
--| 2 | =SUM(A3:A$4) | =A4-A3
--| 3 | =SUM(A4:A$4) | =A5-A4 | =SUM(A2:A4)/3
--|
--| Closing | =B4
SELECT xlsx_export('SELECT 10 AS n', 'a.xlsx', 'range', 'A1', 'if_exists', 'append');
SELECT group_concat(formula, ' ') FROM xlsx_cells('a.xlsx', 'Data', 'B3:C5');
--> 'SUM(A3:A$5) A4-A3 SUM(A4:A$5) A5-A4 SUM(A5:A$5) A6-A5'
SELECT xlsx_export('SELECT column1 AS n FROM (VALUES (1), (2), (3))', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT group_concat(address) FROM xlsx_cells('a.xlsx', 'Data', 'D2:D9');
--> 'D4'
SELECT address FROM xlsx_problems;
--> 'B7'

-- case: typed arithmetic is a constant, and one typed number ends no column of formulas
--| part | fee | twice
--| lock | =40+2 -> 42 | =ROW()*2 -> 4
--| key | | =ROW()*2 -> 6
--| nut | =1+2 -> 3 | 5
--| Amount due | | =C2+C3+C4 -> 15
SELECT xlsx_export('SELECT column1 AS part FROM (VALUES (''a''), (''b''), (''c''), (''d''))', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT group_concat(value) FROM xlsx_cells('a.xlsx', 'Data', 'B2:C9');
--> '4,6,8,10,18'
SELECT address FROM xlsx_problems;
--> 'C6'

-- case: the totals of an empty report grow with it
CREATE VIEW v(part, note, count) AS VALUES ('bolt', 'x', 7), ('nut', 'y', 8);
SELECT xlsx_export('SELECT * FROM v WHERE 0', 'e.xlsx', 'sheet', 'S', 'totals', '{"note": "count", "count": "sum"}');
SELECT xlsx_export('v', 'e.xlsx', 'sheet', 'S', 'if_exists', 'append') ->> 'problems';
--> 0
SELECT cells FROM xlsx_rows('e.xlsx') WHERE row_number > 3;
--> '{"A":"Total","B":2,"C":15}'
