-- What xlsx_problems keeps from one read to the next, and how it words it.

-- case: a read replaces the entries of the rows that it passes
-- workbook: log1.xlsx
--| id | qty
--| 1  | 5
--| 2  | a
--| 3  | 6
--| 4  | b
--| 5  | c
--| 6  | d
CREATE VIRTUAL TABLE t USING xlsx('log1.xlsx', id INT, qty INT);
CREATE TEMP VIEW seen AS SELECT group_concat(entry, ' ') FROM (SELECT address || ':' || action AS entry FROM xlsx_problems ORDER BY 1);
SELECT xlsx_config('on_error', 'reject');
SELECT count(*) FROM t;
SELECT id FROM t LIMIT 1;
SELECT * FROM seen;
--> 'B3:rejected B5:rejected B6:rejected B7:rejected'
SELECT xlsx_config('on_error', 'null');
SELECT count(*) FROM t WHERE _row < 6;
SELECT * FROM seen;
--> 'B3:nulled B5:nulled B6:rejected B7:rejected'
SELECT xlsx_config('on_error', 'fail');
SELECT count(*) FROM t;
--! B3
SELECT * FROM seen;
--> 'B3:failed B5:nulled B6:rejected B7:rejected'
SELECT xlsx_config('null_values', '["a", "b", "c"]');
SELECT count(*) FROM (SELECT 1 FROM t AS x JOIN t AS y USING (id) WHERE x._row < 6 AND y._row < 4);
SELECT * FROM seen;
--> 'B6:rejected B7:rejected'
SELECT xlsx_clear_problems();
--> 2
SELECT id FROM t LIMIT 1;
SELECT count(*) FROM xlsx_problems;
--> 0

-- case: the count of unlisted problems outlasts reads that stop early
CREATE VIRTUAL TABLE t USING xlsx('log1.xlsx', on_error=null, max_problems=1, id INT, qty INT);
SELECT count(*) FROM t;
SELECT id FROM t LIMIT 1;
SELECT value FROM xlsx_problems;
--> 'a'
--> 3
SELECT id FROM t LIMIT 4;
SELECT value FROM xlsx_problems;
--> 'a'
--> 3
SELECT id FROM t LIMIT 5;
SELECT id FROM t LIMIT 2;
SELECT value FROM xlsx_problems;
--> 'a'
--> 3

-- case: a filter leaves the entries of other files, and another source leaves none
-- workbook: log2.xlsx
--| id | qty
--| 7  | 1
--| 8  | e
CREATE VIRTUAL TABLE t USING xlsx(on_error=null, id INT, qty INT);
SELECT count(*) FROM t('log?.xlsx');
SELECT count(*) FROM t('log?.xlsx') WHERE _file = 'log2.xlsx';
SELECT count(*) FROM t('log?.xlsx') WHERE _sheet = 'none';
SELECT file, count(*) FROM xlsx_problems GROUP BY 1;
--> 'log1.xlsx'|4
--> 'log2.xlsx'|1
SELECT id FROM t('log2.xlsx') LIMIT 1;
SELECT count(*) FROM xlsx_problems;
--> 0
CREATE TABLE upload AS SELECT xlsx_workbook('SELECT 1 AS id, 1 AS qty UNION ALL SELECT 2, ''x''') AS bytes;
SELECT count(*) FROM t((SELECT bytes FROM upload));
SELECT count(*) FROM xlsx_problems;
--> 1
SELECT id FROM t((SELECT bytes FROM upload)) LIMIT 1;
SELECT count(*) FROM xlsx_problems;
--> 0

-- case: a file that was saved anew loses its entries
CREATE TABLE rows AS SELECT 1 AS id, 1 AS qty UNION ALL SELECT 2, 'many';
SELECT xlsx_export('rows', 'saved.xlsx');
CREATE VIRTUAL TABLE t USING xlsx('saved.xlsx', on_error=null, id INT, qty INT);
SELECT count(*) FROM t;
SELECT count(*) FROM xlsx_problems;
--> 1
UPDATE rows SET qty = 2;
SELECT xlsx_export('rows', 'saved.xlsx', 'if_exists', 'replace');
SELECT id FROM t LIMIT 1;
SELECT count(*) FROM xlsx_problems;
--> 0

-- case: each unpivoted cell is passed by itself
-- workbook: wide.xlsx
--| id | jan | feb
--| 1  | 5   | x
CREATE VIRTUAL TABLE t USING xlsx('wide.xlsx', unpivot='B:C', on_error=null, id INT, n INT FROM unpivot(value));
SELECT count(*) FROM t;
SELECT n FROM t LIMIT 1;
SELECT address FROM xlsx_problems;
--> 'C2'

-- case: one error names every missing column
CREATE VIRTUAL TABLE t USING xlsx('log1.xlsx', id INT, colour TEXT, kg REAL FROM 'Weight');
--! columns "colour", "kg": the sheet has no header 'colour', no header 'Weight' (row 1 has 'id', 'qty')
SELECT column_name, action, _reason FROM xlsx_problems;
--> 'colour'|'failed'|'the sheet has no header ''colour'''
--> 'kg'|'failed'|'the sheet has no header ''Weight'''

-- case: a source that can't be read is an entry
CREATE VIRTUAL TABLE u USING xlsx('absent*.xlsx');
--! no file matches
CREATE VIRTUAL TABLE t USING xlsx(id INT, qty INT);
SELECT * FROM t(CAST('{}' AS BLOB));
--! JSON
SELECT table_name, file, code, action, _reason FROM xlsx_problems;
--> 'u'|'absent*.xlsx'|'unreadable'|'failed'|'no file matches this pattern'
--> 't'|NULL|'unreadable'|'failed'|'this is JSON, not an xlsx workbook'
SELECT id FROM t('log1.xlsx') LIMIT 1;
SELECT count(*) FROM xlsx_problems WHERE table_name = 't';
--> 0

-- case: a reason has the cause and no advice
SELECT xlsx_cast(1.5, 'INT');
--! (it has a fraction); set `integer_rounding`
SELECT xlsx_cast('soon', 'DATE');
--! date_format
SELECT _reason FROM xlsx_problems;
--> '1.5 is not a whole number'
--> '''soon'' is not a date'

-- case: a reason needs no knowledge of SQL
--| amount | code | day | small | flag | name
--| n/a | long | 31.01.2024 | 300 | maybe |
--| #REF! | ok | 2024-01-31 | 1 | yes | Ann
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', header=1, footer=0, on_error=reject,
  amount DECIMAL(12,2), code VARCHAR(3), day DATE, small TINYINT, flag BOOLEAN, name TEXT NOT NULL);
SELECT count(*) FROM t;
--> 0
SELECT _reason FROM xlsx_problems ORDER BY row_number, address;
--> '''n/a'' is not an amount'
--> '''long'' is longer than 3 characters'
--> '''31.01.2024'' is not written in the expected form'
--> '300 is out of range'
--> '''maybe'' is not yes or no'
--> 'it must not be blank'
--> 'the cell holds the error #REF!'

-- case: so does the reason for a broken constraint, whose message keeps SQLite's words
PRAGMA foreign_keys = on;
CREATE TABLE known(id INTEGER PRIMARY KEY);
CREATE TABLE t(a CONSTRAINT "a is positive" CHECK (a > 0), b NOT NULL, c REFERENCES known, UNIQUE (a, b));
CREATE VIEW v(a, b, c) AS VALUES (1, 1, NULL), (0, 1, NULL), (2, NULL, NULL), (1, 1, NULL), (3, 1, 7);
SELECT xlsx_import('v', 't', 'if_exists', 'append', 'on_constraint', 'reject') ->> 'written';
--> 1
SELECT _reason, message LIKE '% constraint failed%' FROM xlsx_problems ORDER BY row_number;
--> 'the row breaks a rule: a is positive'|1
--> 'b must not be blank'|1
--> 'another row has the same a and b'|1
--> 'the row refers to an entry that does not exist'|1
