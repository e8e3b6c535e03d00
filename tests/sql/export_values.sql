-- case: a declared type applies only where it loses no more than microseconds
CREATE TABLE t(a DATE, b DATE, c DATE, d TIMESTAMP, e BOOLEAN, f DURATION, g DECIMAL_TEXT, h TIME);
INSERT INTO t VALUES ('2026-03-01 00:00:00', '2026-03-01 08:00:00', 46000, '2026-03-01 08:00:00.123456', 'true', 0.0001, '007', '26:00');
SELECT group_concat(type, ' ') FROM xlsx_cells(xlsx_workbook('t', 'header', 'off'));
--> 'date text number timestamp boolean duration text text'
SELECT group_concat(column_name || ' ' || action, ', ') FROM xlsx_problems;
--> 'b kept, c kept, d changed, f changed, g kept, h kept'

-- case: microseconds and misfits are told once for a column, at a row that is written
CREATE TABLE t(at TIMESTAMP, n INTEGER, b);
INSERT INTO t VALUES ('2026-03-01 08:00:00.0001', 'x', x'00'), ('2026-03-01 23:59:59.999999', 2, 0),
  ('2026-03-01T08:00:00.1236Z', 2.5, 0), ('never', 'y', 0), (7, 3, 0);
SELECT xlsx_export('t', 'once.xlsx', 'on_error', 'reject', 'time_zone', '+02:00');
SELECT shown FROM xlsx_styles('once.xlsx', 1, 'A2:A3');
--> '2026-03-01 23:59:59.999'
--> '2026-03-01 10:00:00.124'
SELECT address, action FROM xlsx_problems WHERE action <> 'rejected' ORDER BY 1;
--> 'A2'|'changed'
--> 'A4'|'kept'
--> 'B3'|'kept'
SELECT xlsx_export('SELECT ''08:00:00.1234'' AS at', 'once.xlsx', 'types', '{"at": "TIME"}') ->> 'problems';
--> 1

-- case: milliseconds show in times and durations, and in appended rows
CREATE TABLE t(a TIME, b DURATION, c TIMESTAMP);
INSERT INTO t VALUES ('23:59:59', 90000, '2026-03-01 23:59:59');
SELECT xlsx_export('t', 'fine.xlsx');
UPDATE t SET a = a || '.999', b = b + 0.25, c = c || '.999';
SELECT xlsx_export('t', 'fine.xlsx', 'if_exists', 'append');
SELECT group_concat(shown, ' ') FROM xlsx_styles('fine.xlsx', 1, 'A2:C3');
--> '23:59:59 25:00:00 2026-03-01 23:59:59 23:59:59.999 25:00:00.250 2026-03-01 23:59:59.999'
SELECT group_concat(shown, ' ') FROM xlsx_styles(xlsx_workbook('t'), 1, 'A2:C2');
--> '23:59:59.999 25:00:00.250 2026-03-01 23:59:59.999'
SELECT xlsx_workbook('t', 'formats', '{"b": "[m]:[ss]"}');
--! [m]:[ss] ~ one unit

-- case: rows that an xlsx table rejects beneath a view or a statement are counted once
--| n
--| 1
--| x
CREATE VIRTUAL TABLE temp.t USING xlsx('a.xlsx', n INT, on_error=reject);
CREATE TEMP VIEW v AS SELECT * FROM t;
SELECT json_extract(xlsx_export(column1, 'beneath.xlsx', 'overwrite', 'on'), '$.read', '$.rejected')
  FROM (VALUES ('t'), ('v'), ('SELECT t.n FROM t, t AS again'));
--> '[2,1]'
--> '[2,1]'
--> '[2,1]'

-- case: what becomes text is logged at its cell
CREATE TABLE t(a DURATION, b DATE, c);
INSERT INTO t VALUES (1, NULL, x'00'), (-90, '1815-06-18', 4000123412341234), (NULL, NULL, 1000000000000000000);
SELECT xlsx_export('t', 'log.xlsx', 'on_error', 'reject');
--> '{"read":3,"written":2,"rejected":1,"problems":4,"sheets":["t"]}'
SELECT table_name, address, row_number, action FROM xlsx_problems;
--> 'xlsx_export'|NULL|1|'rejected'
--> 'xlsx_export'|'A2'|2|'changed'
--> 'xlsx_export'|'B2'|2|'changed'
--> 'xlsx_export'|'C2'|2|'changed'
SELECT xlsx_workbook('SELECT a FROM t', 'on_warning', 'fail');
--! negative duration

-- case: text becomes no formula, markup or path
CREATE TABLE t("=A1<b>");
INSERT INTO t VALUES ('../up'), ('</t><f>1</f>'), ('=NOW()');
SELECT xlsx_export('t', 'text.xlsx', 'split_by', '=A1<b>', 'title', '=1&"<"');
SELECT count(*), count(formula), sum(value IN t), sum(value = '=1&"<"'), sum(value = '=A1<b>') FROM xlsx_cells('text.xlsx');
--> 9|0|3|3|3
SELECT count(*) FROM xlsx_files('../up*');
--> 0
