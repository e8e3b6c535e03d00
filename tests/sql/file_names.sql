-- workbook: other.xlsx
-- sheet: One
--| id
--| 7
-- sheet: Two
--| id
--| 8
-- workbook: a.xlsx
-- sheet: One
--| id
--| 1
--| 2

-- case: an argument that a call does not give is the table's own
CREATE VIRTUAL TABLE t USING xlsx('other.xlsx', sheet=2);
SELECT _source, _source_sheet, id FROM t;
--> 'other.xlsx'|2|8
SELECT _source, _source_sheet, id FROM t('other.xlsx', 'One');
--> 'other.xlsx'|'One'|7
SELECT DISTINCT _source, _source_sheet, _range FROM xlsx_cells('a.xlsx');
--> 'a.xlsx'|NULL|NULL
SELECT n, _source, id FROM (SELECT 8 AS n) RIGHT JOIN t ON id = n;
--> 8|'other.xlsx'|8
SELECT t._source, u._source FROM t, t('other.xlsx', 1) AS u;
--> 'other.xlsx'|'other.xlsx'

-- case: messages spell out control characters
SELECT * FROM xlsx_sheets('a' || char(27, 10, 127, 155) || 'é.xlsx');
--! a\x1b\x0a\x7f\x9bé.xlsx: cannot open
SELECT xlsx_value('a.xlsx', 'b' || char(0) || 'c');
--! b\x00c
SELECT xlsx_export('SELECT char(155) || ''x'' AS n', 'control.xlsx') > '';
--> 1
CREATE VIRTUAL TABLE t USING xlsx('control.xlsx', n INT, on_error=null);
SELECT n FROM t;
--> NULL
SELECT message GLOB '*\x9bx*', _reason GLOB '*\x9bx*', unicode(value) FROM xlsx_problems;
--> 1|1|155

-- case: xlsx_value sees each source, and what the statement itself has written
WITH p(path) AS (VALUES ('a.xlsx'), ('other.xlsx'), ('a.xlsx'))
SELECT xlsx_value(path, 'A2'), xlsx_value(readfile(path), 'A2'), xlsx_value('other.xlsx', 'Two!A2') FROM p;
--> 1|1|8
--> 7|7|8
--> 1|1|8
WITH c(n) AS (VALUES (1), (2))
SELECT xlsx_export('SELECT ' || n, 'new.xlsx', 'overwrite', 'on') > '', xlsx_value('new.xlsx', 'A2') FROM c;
--> 1|1
--> 1|2

-- case: a lookup in a trigger follows its arguments
CREATE VIRTUAL TABLE temp.t USING xlsx('a.xlsx');
CREATE TEMP TABLE asked(path, id);
CREATE TEMP TABLE found(n);
CREATE TEMP TRIGGER look AFTER INSERT ON asked BEGIN
  INSERT INTO found SELECT count(*) FROM t(new.path) WHERE id = new.id; END;
INSERT INTO asked VALUES ('a.xlsx', 1), ('a.xlsx', 7), ('a.xlsx', 2), ('other.xlsx', 2), ('other.xlsx', 7), ('a.xlsx', 1);
SELECT group_concat(n, '') FROM found;
--> '101011'
