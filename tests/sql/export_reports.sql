-- case: subtotals nest, and formulas and totals have their results
CREATE TABLE t(site TEXT, team TEXT, hours INTEGER, rate DECIMAL(6,2));
INSERT INTO t VALUES ('Ayr', 'day', 2, 10), ('Ayr', 'day', 3, 20), ('Ayr', NULL, 4, 30), ('Ely', 'day', NULL, 40);
SELECT xlsx_export('t', 'r.xlsx', 'subtotals', '["site", "team"]', 'formulas', '{"pay": "=[@hours] * [@[rate]]"}',
  'totals', '{"hours": "count", "rate": "max", "pay": "average"}') ->> 'problems';
--> 0
SELECT xlsx_config('calculate', 'never');
SELECT cells FROM xlsx_rows('r.xlsx') WHERE row_number > 2;
--> '{"A":"Ayr","B":"day","C":3,"D":20,"E":60}'
--> '{"B":"day Total","C":2,"D":20,"E":40}'
--> '{"A":"Ayr","C":4,"D":30,"E":120}'
--> '{"B":"(blank) Total","C":1,"D":30,"E":120}'
--> '{"A":"Ayr Total","C":3,"D":30,"E":66.66666666666667}'
--> '{"A":"Ely","B":"day","D":40,"E":0}'
--> '{"B":"day Total","C":0,"D":40,"E":0}'
--> '{"A":"Ely Total","C":0,"D":40,"E":0}'
--> '{"A":"Total","C":3,"D":40,"E":50}'
SELECT count(*), sum(value = calculated), max(formula) FILTER (WHERE address = 'E7') FROM xlsx_cells('r.xlsx') WHERE formula NOT NULL;
--> 22|22|'SUBTOTAL(1,E2:E6)'
SELECT xlsx_workbook('t', 'subtotals', 'team', 'totals', 'hours');
--! 'day' ~ ORDER BY
SELECT xlsx_workbook('t', 'subtotals', 'site');
--! subtotals ~ totals
SELECT xlsx_workbook('t', 'totals', '{"hours": "median"}');
--! totals ~ median

-- case: a formula sees its columns as cells, and a date stays a date
SELECT cells FROM xlsx_rows(xlsx_workbook('SELECT ''x'' AS a, NULL AS b, 3 AS c, ''2026-01-30'' AS d', 'formulas',
  json_object('least', 'MIN([@a], [@b], [@c])', 'due', '[@d] + [@c]', 'bad', '[@a] * 2', 'text', 'concat([@a], "[@c]")'))) WHERE row_number = 2;
--> '{"A":"x","C":3,"D":"2026-01-30","E":3,"F":"2026-02-02","G":"#VALUE!","H":"x[@c]"}'
SELECT xlsx_workbook('SELECT 1 AS a', 'formulas', '{"b": "[@c]"}');
--! formulas ~ "c"
SELECT xlsx_workbook('SELECT 1 AS a', 'formulas', '{"A": "1"}');
--! formulas ~ already
SELECT xlsx_workbook('SELECT 1 AS a', 'formulas', '{"b": "SUM([a])"}');
--! [@name]

-- case: a formula that looks outside its row is calculated with the workbook
--| 0.5
CREATE VIEW v(n) AS VALUES (2), (6);
SELECT xlsx_export('v', 'a.xlsx', 'formulas', '{"half": "[@n] * Data!$A$1", "row": "ROW() + [@half]"}', 'totals', 'half');
SELECT xlsx_export('v', 'new.xlsx', 'formulas', '{"so far": "SUM($A$2:A2)", "luck": "RAND()"}', 'totals', 'luck') ->> 'problems' > 0;
--> 1
SELECT xlsx_config('calculate', 'never');
SELECT cells FROM xlsx_rows('a.xlsx', 'v') WHERE row_number > 1;
--> '{"A":2,"B":1,"C":3}'
--> '{"A":6,"B":3,"C":6}'
--> '{"A":"Total","B":4}'
SELECT cells FROM xlsx_rows('new.xlsx') WHERE row_number > 2;
--> '{"A":6,"B":8}'
--> '{"A":"Total"}'

-- case: only web pages, mail addresses and cells become links
CREATE VIEW v(name, url) AS VALUES ('a', 'HTTPS://example.com/a b?c=<d>'), ('b', 'mailto:ida@example.com'), ('c', '#''Q 1''!B2'), ('d', NULL),
  ('e', 'file:///etc/passwd'), ('f', 'https://bad host/'), ('g', '#[other.xlsx]Q1!A1'), ('h', 7);
SELECT xlsx_export('v', 'l.xlsx', 'links', '{"name": "url"}') ->> 'problems';
--> 4
SELECT address, hyperlink_address FROM xlsx_cells('l.xlsx') WHERE hyperlink_address NOT NULL OR column_letter = 'B';
--> 'A2'|'HTTPS://example.com/a%20b?c=%3Cd%3E'
--> 'A3'|'mailto:ida@example.com'
--> 'A4'|'''Q 1''!B2'

-- case: an Excel table can be written again, and appended to
CREATE VIEW v(part, count) AS VALUES ('lock', 2), ('key', 3);
SELECT xlsx_export('v', 't.xlsx', 'table', 'Parts', 'formulas', '{"pairs": "[@count] / 2"}', 'totals', 'pairs');
SELECT xlsx_export('v', 't.xlsx', 'table', 'parts', 'sheet', 'Other');
--! 'Parts' already
SELECT xlsx_export('v', 't.xlsx', 'table', 'Parts', 'if_exists', 'replace');
--! lose ~ pairs
SELECT xlsx_export('SELECT * FROM v WHERE 0', 't.xlsx', 'sheet', 'v', 'table', 'Parts', 'formulas', '{"pairs": "[@count] / 2"}', 'totals', 'pairs', 'if_exists', 'replace');
SELECT xlsx_export('v', 't.xlsx', 'range', 'Parts', 'if_exists', 'append');
SELECT reference, xlsx_value('t.xlsx', 'C4') FROM xlsx_names('t.xlsx') WHERE kind = 'table';
--> 'v!A1:C4'|2.5
SELECT xlsx_workbook('v', 'table', 'R2C3');
--! R2C3
SELECT xlsx_workbook('SELECT 1 AS a, 2 AS A', 'table', 'Two');
--! differ
SELECT xlsx_workbook('v', 'table', 'Parts', 'split_by', 'part');
--! table ~ split_by

-- case: a block in empty cells is a report, and its cells keep their styles
--| 1 @ 0.0
-- rows: <row r="4"><c r="C4" s="1"/></row>
CREATE VIEW v(part, count) AS VALUES ('lock', 2), ('key', 3);
SELECT xlsx_export('v', 'a.xlsx', 'range', 'B3', 'totals', 'count', 'chart', 'bar', 'widths', '{"part": 0}');
SELECT address, shown, is_bold FROM xlsx_styles('a.xlsx', 'Data', 'C3:C6');
--> 'C3'|'count'|1
--> 'C4'|'2.0'|0
--> 'C5'|'3'|0
--> 'C6'|'5'|1
SELECT is_hidden FROM xlsx_cells('a.xlsx', 'Data', 'B4');
--> 1
SELECT xlsx_export('v', 'a.xlsx', 'range', 'G8');
--! chart
SELECT xlsx_export('v', 'a.xlsx', 'range', 'B3', 'if_exists', 'replace', 'totals', 'count');
--! totals ~ can't be used

-- case: mistakes in highlight, widths and chart name their key
CREATE VIEW v(part, count) AS VALUES ('lock', 2);
SELECT xlsx_workbook('v', 'highlight', '[{"bars": true, "when": "1", "bold": true}]');
--! highlight ~ just one
SELECT xlsx_workbook('v', 'highlight', '[{"when": "[@count] > 1", "fill": "red"}]');
--! highlight ~ 'red'
SELECT xlsx_workbook('v', 'widths', '{"part": "wide"}');
--! widths ~ part
SELECT xlsx_workbook('v', 'chart', '{"y": "part"}');
--! chart ~ part
SELECT xlsx_workbook('v', 'chart', '{"type": "pie", "stacked": true}');
--! chart ~ stacked
SELECT xlsx_workbook('v', 'widths', '{"part": 9}', 'if_exists', 'append');
--! widths ~ append

-- case: a password protects a workbook through every later export
--| 2 | =A1*2 -> 4
SELECT xlsx_export(NULL, 'a.xlsx', 'password', 'sésame');
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"A1": 5}', 'password', 'sésame');
SELECT xlsx_export('WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT 3000) SELECT * FROM n', 'a.xlsx', 'password', 'sésame');
SELECT xlsx_value('a.xlsx', 'B1');
--! password
SELECT xlsx_export('SELECT 1', 'a.xlsx', 'sheet', 'More', 'password', 'barley');
--! another password
SELECT xlsx_password('sésame');
SELECT xlsx_export('SELECT 1', 'a.xlsx', 'sheet', 'More');
--! password-protected
SELECT xlsx_value('a.xlsx', 'B1'), xlsx_value('a.xlsx', 'Sheet1!A3001'), xlsx_value(xlsx_workbook('SELECT 7', 'password', 'sésame'), 'A2');
--> 10|3000|7
SELECT xlsx_workbook('SELECT 1', 'password', NULL);
--! password

-- case: a last group that has no amounts reads back
SELECT xlsx_export('SELECT column1 AS site, column2 AS sold FROM (VALUES (''Ayr'', 1), (''Ayr'', 2), (''Ely'', NULL))',
                   'blank.xlsx', 'totals', '["sold"]', 'subtotals', 'site');
CREATE VIRTUAL TABLE back USING xlsx('blank.xlsx');
SELECT * FROM back;
--> 'Ayr'|1
--> 'Ayr'|2
--> 'Ely'|NULL

-- case: only a new sheet is given a header on every printed page
--| part
--| lock
SELECT xlsx_export('SELECT 1 AS n', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'replace');
SELECT xlsx_export('SELECT 1 AS n', 'a.xlsx', 'sheet', 'New');
SELECT count(*) FROM xlsx_names('a.xlsx') WHERE name LIKE '%Print_Titles';
--> 1
