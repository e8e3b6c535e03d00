-- What an import does by default, so that it loses and invents nothing.

-- case: a workbook's cells go straight to the types of a table that exists
--| code   | zip         | weight   | due         | memo
--| '3.10  | 501 @ 00000 | '2.345,5 | '25.12.2025 | '1.200
--| '4.00  | 12345       | '1,25    | '26.12.2025 | '3.400
CREATE TABLE t(code VARCHAR(9), zip TEXT, weight DECIMAL(9,2), due TIMESTAMP, memo NVARCHAR2);
SELECT xlsx_import('a.xlsx', 't', 'if_exists', 'append', 'on_warning', 'fail');
--> '{"read":2,"written":2,"rejected":0,"problems":0}'
SELECT * FROM t;
--> '3.10'|'00501'|2345.5|'2025-12-25 00:00:00'|'1.200'
--> '4.00'|'12345'|1.25|'2025-12-26 00:00:00'|'3.400'

-- case: a cell that does not fit the target is named as it stands
--| id | n
--| 1  | 1
--| 2  | 2
--| 3  | many
CREATE TABLE t(id INTEGER PRIMARY KEY, n REAL);
SELECT xlsx_import('a.xlsx', 't', 'if_exists', 'append');
--! B4 ~ many ~ on_error
SELECT xlsx_import('a.xlsx', 'made') = xlsx_import('a.xlsx', 'made', 'if_exists', 'replace');
--> 1

-- case: replace changes no other table through a foreign key
PRAGMA foreign_keys = on;
CREATE TABLE parts(kind, size, PRIMARY KEY (kind, size));
CREATE TABLE uses(k, s, FOREIGN KEY (k, s) REFERENCES PARTS ON DELETE SET NULL);
CREATE TABLE gone(kind);
CREATE TRIGGER note AFTER DELETE ON parts BEGIN INSERT INTO gone VALUES (old.kind); END;
CREATE TABLE fresh AS SELECT 'pin' AS kind, 3 AS size;
INSERT INTO parts VALUES ('nut', 5);
INSERT INTO uses VALUES ('nut', 5);
SELECT xlsx_import('fresh', 'parts', 'if_exists', 'replace');
--! change rows of table "uses" ~ upsert
UPDATE uses SET s = NULL;
SELECT xlsx_import('fresh', 'parts', 'if_exists', 'replace') ->> 'written';
--> 1
SELECT k, kind FROM uses, gone;
--> 'nut'|'nut'

-- case: replace leaves a table empty only when asked to
CREATE TABLE t AS SELECT 1 AS n;
CREATE TABLE none(n);
SELECT xlsx_import('none', 't', 'if_exists', 'replace');
--! with none ~ min_rows to 0
SELECT xlsx_import('none', 't', 'if_exists', 'replace', 'min_rows', 0) ->> 'written';
--> 0
SELECT xlsx_import('none', 't', 'if_exists', 'replace') ->> 'written';
--> 0

-- case: an update leaves alone what its own sheet lacks, even in a NOT NULL column
-- workbook: lacking.xlsx
-- sheet: Names
--| id | name
--| 1  | one
--| 4  |
-- sheet: Counts
--| id | n
--| 2  | 22
--| 3  | 33
CREATE TABLE t(id INTEGER PRIMARY KEY, name TEXT NOT NULL, n INT);
INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2);
CREATE VIRTUAL TABLE temp.s USING xlsx('lacking.xlsx', like=t, sheet='*', missing_columns=fill, on_error=reject);
SELECT xlsx_import('s', 't', 'if_exists', 'upsert', 'on_constraint', 'reject', 'rejects', 'bad') ->> 'updated';
--> 2
SELECT * FROM t;
--> 1|'one'|1
--> 2|'b'|22
SELECT id, _problems FROM bad;
--> 4|'name: it must not be blank'
--> 3|'NOT NULL constraint failed: t.name'

-- case: no part of an upsert's key may be NULL
CREATE TABLE source AS SELECT 1 AS a, NULL AS b;
CREATE TABLE t(a, b, PRIMARY KEY (a, b));
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'on_error', 'null');
--! column "b" ~ part of the key
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'on_error', 'reject') ->> 'rejected';
--> 1
SELECT code FROM xlsx_problems;
--> 'null'

-- case: the imports of one statement add to the log and the rejects, and each counts its own
-- workbook: b.xlsx
--| n
--| 1
--| 2
--| few
CREATE TABLE t(n REAL);
CREATE TABLE files AS SELECT readfile('b.xlsx') AS bytes FROM (VALUES (1), (2), (3));
SELECT xlsx_import(bytes, 't', 'if_exists', 'append', 'on_error', 'reject', 'rejects', 'bad', 'max_problems', 2) ->> 'problems' FROM files;
--> 1
--> 1
--> 1
SELECT (SELECT count(*) FROM bad), group_concat(value) FROM xlsx_problems;
--> 3|'few,few,1'
SELECT xlsx_import('b.xlsx', 't', 'if_exists', 'append', 'on_error', 'reject', 'rejects', 'bad') ->> 'rejected';
--> 1
SELECT (SELECT count(*) FROM bad), count(*) FROM xlsx_problems;
--> 1|1

-- case: a row that a trigger turns away leaves nothing behind, and the calling statement reads on
CREATE TABLE source(id INTEGER, n);
INSERT INTO source VALUES (1, 1), (2, -2), (3, 3);
CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, n);
CREATE TABLE trail(seq INTEGER PRIMARY KEY AUTOINCREMENT, n);
CREATE TEMP TABLE changed(n);
CREATE TRIGGER adding BEFORE INSERT ON t BEGIN
  INSERT INTO trail(n) VALUES (new.n); SELECT RAISE(IGNORE) WHERE new.n < 0; END;
CREATE TEMP TRIGGER changing BEFORE UPDATE ON t BEGIN
  INSERT INTO changed VALUES (new.n); SELECT RAISE(IGNORE) WHERE new.n = 1; END;
SELECT xlsx_import('source', 't', 'if_exists', 'append');
--! row 2 ~ a trigger ignored the row
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'on_constraint', 'reject', 'rejects', 'bad') FROM source WHERE id < 3;
--> '{"read":3,"written":2,"updated":0,"rejected":1,"problems":1}'
--> '{"read":3,"written":1,"updated":1,"rejected":2,"problems":2}'
SELECT (SELECT group_concat(n) FROM trail), (SELECT group_concat(n) FROM changed), (SELECT count(*) FROM sqlite_sequence);
--> '1,3'|'3'|2

-- case: a rejected row frees the primary key of an xlsx table too
--| id | n
--| 7  | 0
--| 7  | 1
--| 7  | 2
CREATE TABLE t(id INTEGER PRIMARY KEY, n INT CHECK (n > 0));
CREATE VIRTUAL TABLE temp.s USING xlsx('a.xlsx', like=t, on_error=reject);
SELECT xlsx_import('s', 't', 'if_exists', 'upsert', 'on_constraint', 'reject') ->> 'rejected';
--> 2
SELECT * FROM t;
--> 7|1

-- case: rows may refer to later rows and in circles, but not to rows that are rejected
PRAGMA foreign_keys = on;
CREATE TABLE t(id INTEGER PRIMARY KEY CHECK (id <> 9), next INTEGER REFERENCES t);
CREATE TABLE source(id INTEGER, next INTEGER);
INSERT INTO source VALUES (1, 2), (2, 3), (3, 4), (4, 2), (5, 5);
SELECT xlsx_import('source', 't', 'if_exists', 'append') ->> 'written';
--> 5
INSERT INTO source VALUES (6, 7), (7, 99), (8, 9), (9, 8), (10, 99), (10, 11), (10, 1), (11, NULL);
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'on_constraint', 'reject', 'on_error', 'reject', 'rejects', 'bad');
--> '{"read":13,"written":7,"updated":5,"rejected":6,"problems":6}'
SELECT * FROM t WHERE id > 5;
--> 10|11
--> 11|NULL
SELECT _row, substr(_problems, 1, 7) FROM bad ORDER BY 1;
--> 6|'FOREIGN'
--> 7|'FOREIGN'
--> 8|'FOREIGN'
--> 9|'CHECK c'
--> 10|'FOREIGN'
--> 12|'id: dup'

-- case: a trigger keeps its own conflict clauses, and the target's change nothing
CREATE TABLE t(id INTEGER PRIMARY KEY, tag TEXT NOT NULL ON CONFLICT REPLACE DEFAULT '-' UNIQUE ON CONFLICT REPLACE);
INSERT INTO t VALUES (1, 'a'), (2, 'b');
CREATE TABLE once(n UNIQUE);
CREATE TRIGGER adding BEFORE INSERT ON t BEGIN INSERT OR IGNORE INTO once VALUES (1); END;
CREATE TRIGGER changing BEFORE UPDATE ON t BEGIN INSERT OR IGNORE INTO once VALUES (1); END;
CREATE TABLE source(id, tag);
INSERT INTO source VALUES (1, 'a'), (2, 'a'), (3, 'b'), (4, NULL), (5, 'e');
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'on_constraint', 'reject', 'rejects', 'bad') ->> 'written';
--> 2
SELECT group_concat(id || tag) FROM (SELECT * FROM t ORDER BY id);
--> '1a,2b,5e'
SELECT id, _problems FROM bad;
--> 2|'UNIQUE constraint failed: t.tag'
--> 3|'UNIQUE constraint failed: t.tag'
--> 4|'NOT NULL constraint failed: t.tag'

-- case: a STRICT table is updated by a key other than its primary one
CREATE TABLE t(id TEXT PRIMARY KEY, tag TEXT UNIQUE, n INT) STRICT;
INSERT INTO t VALUES ('k', 'a', 1);
CREATE TABLE source AS SELECT 'a' AS tag, 2 AS n;
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'key', 'tag') ->> 'updated';
--> 1

-- case: a rejected row has all its reasons, whoever rejects it first
--| a    | b    | c | d
--| none | much |   | x
--| 1    | much |   | x
--| 1    | 2    |   |
CREATE TABLE t(a INT NOT NULL, b INT NOT NULL, c TEXT NOT NULL, d TEXT NOT NULL);
CREATE VIRTUAL TABLE temp.s USING xlsx('a.xlsx', a INT, b TEXT, c TEXT, d TEXT);
SELECT xlsx_import('s', 't', 'if_exists', 'append', 'on_error', 'reject', 'on_constraint', 'reject', 'rejects', 'bad');
--> '{"read":3,"written":0,"rejected":3,"problems":7}'
SELECT _problems GLOB column2 FROM bad JOIN (VALUES (2, 'a: *none*b: *much*c: *not be blank'), (3, 'b: *much*c: *not be blank'),
  (4, '*failed: t.c*d: *not be blank')) ON _row = column1;
--> 1
--> 1
--> 1

-- case: an unpivoted cell adds its reason to those of its row
--| id  | Jan
--| one | lots
CREATE VIRTUAL TABLE temp.s USING xlsx('a.xlsx', on_error=reject, unpivot='B:B', id INT, n INT FROM unpivot(value),
  month TEXT FROM unpivot(name));
SELECT xlsx_import('s', 't', 'rejects', 'bad') ->> 'rejected';
--> 1
SELECT _problems GLOB 'id: *one*n: *lots*' FROM bad;
--> 1

-- case: a doubt about a column of numbers says what the target gets
--| n
--| '1.200
--| '3.400
CREATE TABLE t(n REAL);
SELECT xlsx_import('a.xlsx', 't', 'if_exists', 'append') ->> 'problems';
--> 1
SELECT message LIKE '%is read as 1.2%' FROM xlsx_problems;
--> 1
