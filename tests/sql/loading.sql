-- case: a workbook is imported without a table, and its problems go under the target's name
--| Report
--| Id | Item | Qty
--| 1 | bolt | 12
--| 2 | nut | 25
--| 3 | pin | TBD
SELECT xlsx_import('a.xlsx', 'orders', 'names', 'snake', 'on_error', 'reject', 'sheet', NULL);
--> '{"read":3,"written":2,"rejected":1,"problems":2}'
SELECT table_name, row_number, action FROM xlsx_problems;
--> 'orders'|1|'skipped'
--> 'orders'|5|'rejected'
SELECT xlsx_import(readfile('a.xlsx'), 'orders', 'like', 'orders', 'if_exists', 'append', 'on_error', 'null') ->> 'written';
--> 3
SELECT name FROM sqlite_schema;
--> 'orders'
SELECT xlsx_import('absent.xlsx', 'other');
--! absent.xlsx: cannot open
SELECT xlsx_import('absent', 'other');
--! no such table
SELECT xlsx_import('a.xlsx', 'other', 'source', 'a.xlsx');
--! a workbook already
SELECT xlsx_import('orders', 'other', 'header', 2);
--! header ~ CREATE VIRTUAL TABLE
SELECT xlsx_import('orders', 'other', 'key', 'id');
--! only when if_exists is upsert

-- case: an upsert counts its updates, in one statement and row by row
--| id | qty
--| 1 | 10
--| 2 | 20
--| 3 | 30
CREATE TABLE plain(id INTEGER PRIMARY KEY, qty INT, memo TEXT);
CREATE TABLE compact(id INTEGER PRIMARY KEY, qty INT, memo TEXT) WITHOUT ROWID;
CREATE TABLE demanding(id INTEGER PRIMARY KEY, qty INT, memo TEXT NOT NULL);
INSERT INTO plain VALUES (1, 0, 'a'), (3, 0, 'c');
INSERT INTO compact SELECT * FROM plain;
INSERT INTO demanding SELECT * FROM plain;
SELECT xlsx_import('a.xlsx', column1, 'if_exists', 'upsert') FROM (VALUES ('plain'), ('compact'));
--> '{"read":3,"written":3,"updated":2,"rejected":0,"problems":0}'
--> '{"read":3,"written":3,"updated":2,"rejected":0,"problems":0}'
SELECT last_insert_rowid(), * FROM (SELECT * FROM plain INTERSECT SELECT * FROM compact);
--> 2|1|10|'a'
--> 2|2|20|NULL
--> 2|3|30|'c'
SELECT xlsx_import('a.xlsx', 'demanding', 'if_exists', 'upsert');
--! a.xlsx, Data, row 3 ~ NOT NULL
SELECT xlsx_import('a.xlsx', 'demanding', 'if_exists', 'upsert', 'on_constraint', 'reject');
--> '{"read":3,"written":2,"updated":2,"rejected":1,"problems":1}'

-- case: an upsert needs a whole unique index on columns of the source
CREATE TABLE t(id INT, qty INT);
CREATE TABLE u(n INTEGER PRIMARY KEY, id INT, qty INT, UNIQUE (id, qty));
CREATE UNIQUE INDEX partial ON u(id) WHERE qty > 0;
SELECT xlsx_import('a.xlsx', 't', 'if_exists', 'upsert');
--! no primary key
SELECT xlsx_import('a.xlsx', 'new', 'if_exists', 'upsert');
--! needs a key
SELECT xlsx_import('a.xlsx', 'u', 'if_exists', 'upsert');
--! "n" ~ the source lacks
SELECT xlsx_import('a.xlsx', 'u', 'if_exists', 'upsert', 'key', 'id');
--! CREATE UNIQUE INDEX
SELECT xlsx_import('a.xlsx', 'u', 'if_exists', 'upsert', 'key', '["QTY", "id"]') ->> 'updated' FROM (VALUES (1), (2));
--> 0
--> 3

-- case: a key repeats if the target's index takes it for the same
CREATE TABLE source(item, qty);
INSERT INTO source VALUES ('Bolt', 1), ('BOLT', 2), (NULL, 3), (NULL, 4), (7, 5), ('7', 6);
CREATE TABLE t(item TEXT COLLATE NOCASE UNIQUE, qty);
INSERT INTO t VALUES ('bolt', 0);
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'key', 'item');
--! row 2 ~ duplicate key
SELECT xlsx_import('source', 't', 'if_exists', 'upsert', 'key', 'item', 'on_error', 'reject', 'rejects', 'bad');
--> '{"read":6,"written":2,"updated":1,"rejected":4,"problems":4}'
SELECT * FROM t ORDER BY qty;
--> 'Bolt'|1
--> '7'|5
SELECT item, qty, _file, _row FROM bad;
--> 'BOLT'|2|NULL|2
--> NULL|3|NULL|3
--> NULL|4|NULL|4
--> '7'|6|NULL|6

-- case: rejects holds the cells as they were, also those that were filled down or unpivoted
--| zip | group | Jan | Feb
--| 501 @ 00000 | north | 1 | #REF!
--| 502 @ 00000 | | -2 | 3
--| too long | south | 4 | 5
CREATE VIRTUAL TABLE s USING xlsx('a.xlsx', on_error=reject, unpivot='C:D', zip VARCHAR(5), "group" TEXT fill_down=on,
  month TEXT FROM unpivot(name), n INT FROM unpivot(value));
CREATE TABLE t(zip TEXT, "group" TEXT, month TEXT, n INT CHECK (n > 0) , UNIQUE (zip, month) ON CONFLICT IGNORE);
SELECT xlsx_import('s', 't', 'if_exists', 'append', 'on_constraint', 'reject', 'rejects', 'bad') ->> 'rejected';
--> 4
SELECT zip, "group", month, n, _row, substr(_problems, 1, 5) FROM bad;
--> '00501'|'north'|'Feb'|'#REF!'|2|'n: th'
--> '00502'|'north'|'Jan'|-2|3|'CHECK'
--> 'too long'|'south'|'Jan'|4|4|'zip: '
--> 'too long'|'south'|'Feb'|5|4|'zip: '
SELECT xlsx_import('s', 't', 'if_exists', 'append', 'on_constraint', 'reject', 'rejects', 'bad', 'max_rejected', 5);
--! rejects 6 of 6 rows ~ max_rejected is 5
SELECT count(*) FROM bad;
--> 4

-- case: a table that holds anything else is never emptied for rejects
CREATE TABLE source(n, _problems);
CREATE TABLE t(n, _problems);
CREATE TABLE other(n);
CREATE VIEW again AS SELECT n FROM source;
SELECT xlsx_import('source', 't', 'if_exists', 'append', 'rejects', 'SOURCE');
--! the import's source
SELECT xlsx_import('again', 't', 'if_exists', 'append', 'rejects', 'source');
--! the import's source
SELECT xlsx_import('source', 'new', 'rejects', 'main.new');
--! the import's target
SELECT xlsx_import('source', 't', 'if_exists', 'append', 'rejects', 'other');
--! no column _problems
SELECT xlsx_import('source', 't', 'if_exists', 'append', 'rejects', 'again');
--! not an ordinary table
SELECT xlsx_import('other', 'new', 'rejects', 't') ->> 'read';
--> 0
SELECT group_concat(name) FROM pragma_table_info('t');
--> 'n,_problems,_file,_sheet,_row'

-- case: a trigger's RAISE and a deferred foreign key fail the import
PRAGMA foreign_keys = on;
CREATE TABLE source AS SELECT 1 AS n;
CREATE TABLE parent(n PRIMARY KEY);
CREATE TABLE child(n REFERENCES parent DEFERRABLE INITIALLY DEFERRED);
CREATE TRIGGER guard BEFORE INSERT ON parent BEGIN SELECT RAISE(ABORT, 'closed'); END;
SELECT xlsx_import('source', 'parent', 'if_exists', 'append', 'on_constraint', 'reject');
--! row 1 ~ closed
SELECT xlsx_import('source', 'child', 'if_exists', 'append', 'on_constraint', 'reject');
--! FOREIGN KEY
SELECT count(*) FROM child;
--> 0

-- case: a row that is rejected beneath a view counts once, however often a join reads it
--| id | qty
--| 1 | TBD
--| 2 | 5
--| 3 | 6
CREATE VIRTUAL TABLE temp.s USING xlsx('a.xlsx', on_error=reject, id INT, qty INT);
CREATE TEMP VIEW pairs AS SELECT a.id, b.qty, a._row FROM s AS a JOIN s AS b USING (id);
CREATE TABLE t(id, qty CHECK (qty < 6), _row);
SELECT xlsx_import('pairs', 't', 'if_exists', 'append', 'on_constraint', 'reject', 'rejects', 'bad');
--> '{"read":3,"written":1,"rejected":2,"problems":1}'
SELECT id, qty, _row FROM bad;
--> 1|'TBD'|2
--> 3|6|4
