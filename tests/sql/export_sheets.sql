-- case: a title and totals surround the rows, from the corner that range gives
CREATE TABLE hours(who TEXT, spent DURATION, fee DECIMAL(8,2));
INSERT INTO hours VALUES ('Ada', 72000, 0.1), ('Bo', 21600, 0.2);
SELECT address, value, formula FROM xlsx_cells(
  xlsx_workbook('hours', 'range', 'Week!C2', 'title', 'Hours', 'totals', '["fee", "spent"]')) WHERE row_number IN (2, 7);
--> 'C2'|'Hours'|NULL
--> 'C7'|'Total'|NULL
--> 'D7'|93600.0|'SUBTOTAL(109,D5:D6)'
--> 'E7'|0.3|'SUBTOTAL(109,E5:E6)'

-- case: the total of no rows is 0, and split_by still gives a sheet
CREATE TABLE sales(shop TEXT, sold INTEGER);
SELECT sheet, address, value, formula FROM xlsx_cells(xlsx_workbook('sales', 'totals', '["sold"]', 'split_by', 'shop'))
  WHERE row_number = 2;
--> 'sales'|'A2'|'Total'|NULL
--> 'sales'|'B2'|0|'SUBTOTAL(109,B1:B1)'

-- case: rows keep their order past those that are measured, however long they are
CREATE VIEW long AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 1200)
  SELECT i, i % 7 AS lot, printf('%.5000c', 'z') AS filler FROM n;
SELECT count(*), sum(value = row_number - 1) FROM xlsx_cells(xlsx_workbook('long'), 'long', 'A2:A');
--> 1200|1200
SELECT count(*), sum(value % 7 = CAST(sheet AS INTEGER) AND (value - 1) / 7 = row_number - 2)
  FROM xlsx_cells(xlsx_workbook('long', 'split_by', 'lot')) WHERE column_letter = 'A' AND row_number > 1;
--> 1200|1200

-- case: the names of groups are legal
SELECT name FROM xlsx_sheets(xlsx_workbook(
  'VALUES (''in/out''), (''上／下￥''), (NULL), (''''), (''HISTORY''), (3), (3.0)', 'split_by', 'column1'));
--> 'in_out'
--> '上_下_'
--> '(blank)'
--> '(empty)'
--> 'HISTORY_'
--> '3'
SELECT xlsx_workbook('SELECT 1', 'sheet', '何？');
--! 何？ ~ full-width

-- case: a name that is cut ends in a mark of its whole value
SELECT name FROM xlsx_sheets(xlsx_workbook(
  'SELECT printf(''%.31c'', ''a'') || column1 AS k FROM (VALUES (''''), (''1''), (''2''))', 'split_by', 'k'));
--> 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'
--> 'aaaaaaaaaaaaaaaaaaaaaa~4604c1bc'
--> 'aaaaaaaaaaaaaaaaaaaaaa~afc34f28'

-- case: two values never share a sheet
SELECT xlsx_workbook('VALUES (''in/out''), (''IN?OUT'')', 'split_by', 'column1');
--! 'in/out' ~ 'IN?OUT'
SELECT xlsx_workbook('VALUES (3), (''3'')', 'split_by', 'column1');
--! number 3 ~ text '3'
SELECT xlsx_workbook('VALUES (NULL), (''(blank)'')', 'split_by', 'column1');
--! NULL ~ text '(blank)'

-- case: a value does not take the sheet of an earlier split's, until that is written otherwise
SELECT xlsx_export('SELECT ''"a"/b'' AS k', 'owned.xlsx', 'split_by', 'k');
SELECT xlsx_export('SELECT ''"a"/b'' AS k', 'owned.xlsx', 'split_by', 'k', 'if_exists', 'replace');
SELECT xlsx_export('SELECT ''"a":b'' AS k', 'owned.xlsx', 'split_by', 'k', 'if_exists', 'replace');
--! owned.xlsx ~ '"a":b' ~ '"a"/b'
SELECT xlsx_export('SELECT ''"A"/B'' AS k', 'owned.xlsx', 'split_by', 'k', 'if_exists', 'append');
--! '"A"/B' ~ '"a"/b'
SELECT xlsx_export('SELECT 1 AS k', 'owned.xlsx', 'sheet', '"a"_b', 'if_exists', 'replace');
SELECT xlsx_export('SELECT ''"a":b'' AS k', 'owned.xlsx', 'split_by', 'k', 'if_exists', 'replace') ->> 'written';
--> 1

-- case: a total needs numbers, and says when it leaves some out
SELECT xlsx_workbook('VALUES (''1.5''), (''2'')', 'totals', '["column1"]');
--! column1 ~ types
SELECT xlsx_workbook('VALUES (1)', 'totals', '["column1"]', 'types', '{"column1": "BOOLEAN"}');
--! column1 ~ types
SELECT xlsx_export('VALUES (1, 1), (''n/a'', ''2'')', 'sums.xlsx', 'totals', '["column1", "column2"]');
SELECT address, action FROM xlsx_problems;
--> 'B4'|'skipped'

-- case: an append by position starts in column A, below all the rows
SELECT xlsx_export('VALUES (NULL, NULL, 1)', 'placed.xlsx', 'header', 'off');
SELECT xlsx_export('VALUES (2, 3)', 'placed.xlsx', 'header', 'off', 'if_exists', 'append');
SELECT group_concat(address, ' ') FROM xlsx_cells('placed.xlsx');
--> 'C1 A2 B2'

-- case: a name is measured in UTF-16 units
SELECT xlsx_workbook('SELECT 1', 'sheet', printf('%.30c', 'a') || char(127822));
--! more than 31
SELECT length(name) FROM xlsx_sheets(xlsx_workbook('SELECT printf(''%.21c'', ''a'') || char(127822) || ''bbbbbbbbb'' AS k', 'split_by', 'k'));
--> 30

-- case: text that only becomes an escape when its neighbor is escaped survives
CREATE TABLE odd(s TEXT);
INSERT INTO odd VALUES ('_x0041' || char(1)), ('_x0041' || char(65535)), ('_x005F_x0041_'), ('a' || char(13, 10) || 'b' || char(13));
SELECT count(*) FROM odd JOIN xlsx_cells(xlsx_workbook('odd')) AS c ON c.row_number = odd.rowid + 1 AND c.value = odd.s;
--> 4

-- case: append creates a sheet that is absent, and groups follow if_exists
CREATE VIEW visits AS SELECT 'Oslo' AS town, 5 AS guests;
SELECT xlsx_export('visits', 'towns.xlsx', 'split_by', 'town', 'if_exists', 'append') ->> 'sheets';
--> '["Oslo"]'
SELECT xlsx_export('visits', 'towns.xlsx', 'split_by', 'town');
--! towns.xlsx ~ Oslo ~ if_exists
SELECT xlsx_export('visits', 'towns.xlsx', 'split_by', 'town', 'if_exists', 'append') ->> 'written';
--> 1
SELECT max(row_number) FROM xlsx_cells('towns.xlsx');
--> 3

-- case: a range starts a block in the new sheet that was named, with room for the totals
SELECT group_concat(address) FROM xlsx_cells(xlsx_workbook('SELECT 1', 'range', 'B2:C9'));
--> 'B2,B3'
SELECT xlsx_workbook('SELECT 1', 'range', 'One!B2', 'sheet', 'Two');
--! One ~ Two
SELECT xlsx_workbook('SELECT 1 AS n', 'range', 'A1048575', 'totals', '["n"]');
--! split_by

-- case: cells keep their columns beside NULLs, far down a long sheet
CREATE VIEW gaps AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 10100)
  SELECT iif(i % 2, 'A', NULL), iif(i % 3, 'B', NULL), 'C' FROM n;
SELECT count(*), sum(value = column_letter) FROM xlsx_cells(xlsx_workbook('gaps', 'header', 'off'));
--> 21884|21884
