-- Values that must not be changed or lost without a word.

-- case: a key with no type keeps its text, unless it holds only numbers
--| code  | price
--| '7.20 | '1.50
--| '8.35 | '2.25
CREATE TABLE texts(code PRIMARY KEY, price);
INSERT INTO texts VALUES ('7.20', 0);
CREATE TABLE empty(code UNIQUE, price);
CREATE TABLE numbers(code PRIMARY KEY, price);
INSERT INTO numbers VALUES (7.2, 0);
SELECT xlsx_import('a.xlsx', column1, 'if_exists', 'upsert', 'key', 'code') ->> 'updated'
FROM (VALUES ('texts'), ('empty'), ('numbers'));
--> 1
--> 0
--> 1
SELECT * FROM texts NATURAL JOIN empty ORDER BY 1;
--> '7.20'|1.5
--> '8.35'|2.25

-- case: a small number of an xlsx table is no date in the target
--| id | since
--| 1  | 1998
CREATE VIRTUAL TABLE s USING xlsx('a.xlsx');
CREATE TABLE t(id INTEGER, since DATE);
SELECT xlsx_import('s', 't', 'if_exists', 'append');
--! B2 ~ 1998

-- case: an upsert through a view leaves alone what the sheet lacks, or fails
--| id | label
--| 1  | pin
--| 2  | peg
CREATE VIRTUAL TABLE temp.s USING xlsx('a.xlsx', missing_columns=fill, id INT, label TEXT, cost REAL, stock INT DEFAULT 3);
CREATE TABLE t(id INTEGER PRIMARY KEY, label TEXT, cost REAL, stock INTEGER);
INSERT INTO t VALUES (1, 'old', 2.5, 40);
CREATE TEMP VIEW v AS SELECT id, upper(label) AS label, cost * 2 AS cost, stock FROM s;
SELECT xlsx_import('v', 't', 'if_exists', 'upsert') ->> 'updated';
--> 1
CREATE TEMP VIEW renamed AS SELECT id, cost AS stock FROM s;
SELECT xlsx_import('renamed', 't', 'if_exists', 'upsert');
--! lacks ~ cost
SELECT xlsx_export('SELECT 5 AS id, 1.5 AS cost', 'priced.xlsx') ->> 'written';
--> 1
CREATE TEMP VIEW mixed AS SELECT id, cost FROM s UNION ALL SELECT id, cost FROM s('priced.xlsx');
SELECT xlsx_import('mixed', 't', 'if_exists', 'upsert');
--! lacks ~ cost
SELECT * FROM t;
--> 1|'PIN'|2.5|40
--> 2|'PEG'|NULL|3

-- case: a doubt about the decimal mark is logged although LIMIT ends the read
--| id | mass
--| 1  | '4.100
--| 2  | '5.250
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', mass DOUBLE);
SELECT mass FROM t LIMIT 1;
--> 4.1
SELECT address, code FROM xlsx_problems;
--> 'B2'|'ambiguous'

-- case: the label of a section with no rows is logged
SELECT xlsx_export('SELECT column1 AS Part, column2 AS Count FROM (VALUES (''Attic'', NULL), (''pin'', 1), (''peg'', 2),
  (''Cellar'', NULL), (NULL, NULL), (''Shed'', NULL), (''nut'', 3), (''cog'', 4))', 'rooms.xlsx') ->> 'written';
--> 8
CREATE VIRTUAL TABLE t USING xlsx('rooms.xlsx', sections=on, on_warning=fail);
SELECT group_concat(section, ' ') FROM t;
--> 'Attic Attic Shed Shed'
SELECT DISTINCT address, action, value FROM xlsx_problems;
--> 'A5'|'skipped'|'Cellar'

-- case: tables with long names keep their own sheets
CREATE TABLE deliveries_by_carrier_and_depot_in_may AS SELECT 5 AS n;
CREATE TABLE deliveries_by_carrier_and_depot_in_june AS SELECT 6 AS n;
SELECT sum(xlsx_export(name, 'depots.xlsx', 'if_exists', 'replace') ->> 'written') FROM sqlite_schema, (VALUES (1), (2))
WHERE name GLOB 'deliveries*';
--> 4
SELECT group_concat(value) FROM xlsx_cells('depots.xlsx') WHERE address = 'A2';
--> '5,6'

-- case: microseconds in a column with no type are a date too
SELECT type, value FROM xlsx_cells(xlsx_workbook('SELECT ''2025-06-30 23:59:59.999999'' AS at'), 1, 'A2');
--> 'timestamp'|'2025-06-30 23:59:59.999'
SELECT address, action FROM xlsx_problems;
--> 'A2'|'changed'

-- case: another language's General may be given as a format, and is stored as General
SELECT xlsx_text(2.5, 'Standard'), xlsx_text(-2.5, 'Standard;(Standard)');
--> '2.5'|'(2.5)'
SELECT number_format FROM xlsx_cells(xlsx_workbook('SELECT 1 AS n', 'formats', '{"n": "Standard;[Red]G/標準"}'), 1, 'A2');
--> 'General;[Red]General'
