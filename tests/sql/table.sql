-- The table xlsx: its columns, its sources, and its life in a database.

-- case: a plain sheet has its header's names, its cells' types and Excel's row numbers
-- workbook: stock.xlsx
--| id | item  | price | sold  | added      | at    | seen             | spent
--| 1  | bolt  | 0.25  | TRUE  | 2024-03-01 | 23:00 | 2024-03-01 06:30 | 26:30
--|
--| 2  | écrou | 4     | FALSE
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx');
SELECT group_concat(type, ' ') FROM pragma_table_info('t');
--> 'INTEGER TEXT REAL BOOLEAN DATE_TEXT TIME_TEXT TIMESTAMP_TEXT DURATION_REAL'
SELECT _file, _sheet, _row, rowid, * FROM t;
--> 'stock.xlsx'|'Data'|2|2|1|'bolt'|0.25|1|'2024-03-01'|'23:00:00'|'2024-03-01 06:30:00'|95400.0
--> 'stock.xlsx'|'Data'|4|4|2|'écrou'|4.0|0|NULL|NULL|NULL|NULL
SELECT xlsx_version();
--> 'v0.3.0'

-- case: a call reads another source, and no join or OR loses the argument
-- workbook: other.xlsx
-- sheet: First
--| item | id
--| pin  | 7
--| rod  | 8
-- sheet: Second
--| id | item
--| 9  | cap
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx', id INT, item TEXT);
SELECT _source, _source_sheet, id FROM t('other.xlsx', 2);
--> 'other.xlsx'|2|9
SELECT _file, id FROM t(readfile('other.xlsx'), 'second');
--> NULL|9
SELECT DISTINCT _source FROM t;
--> 'stock.xlsx'
SELECT * FROM t(NULL);
--> (none)
CREATE TABLE o AS SELECT 7 AS n, 'rod' AS word UNION ALL SELECT 1, 'bolt';
WITH call AS MATERIALIZED (SELECT * FROM t('other.xlsx')) SELECT n, id FROM o FULL JOIN call ON id = n ORDER BY id;
--> 1|NULL
--> 7|7
--> NULL|8
SELECT n, id FROM o, t('other.xlsx') WHERE id = n OR item = word ORDER BY id;
--> 7|7
--> 7|8
SELECT id FROM t('other.xlsx') WHERE id = (SELECT 1) OR rowid = (SELECT 3);
--> 8
SELECT column1, count(*) FROM (VALUES ('stock.xlsx'), ('other.xlsx'), ('stock.xlsx')), t(column1) GROUP BY 1;
--> 'other.xlsx'|2
--> 'stock.xlsx'|4
SELECT * FROM t(12);
--! the source must be a path or a BLOB

-- case: an upper bound on the row ends the scan
--| id
--| 1
--| 2
--| bad
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', id INT);
SELECT (SELECT count(*) FROM t WHERE _row <= 3), (SELECT count(*) FROM t WHERE rowid < 3.5), (SELECT id FROM t WHERE _row = 3),
  (SELECT count(*) FROM t WHERE _row BETWEEN 1 AND 2), (SELECT sum(id) FROM t WHERE _row IN (2, 3));
--> 2|2|2|1|3
SELECT count(*) FROM t WHERE _row <= 4;
--! a.xlsx, Data!A4

-- case: a definition outlives its connection and its file
-- workbook: gone.xlsx
--| id | qty
--| 1  | '1,5
CREATE VIRTUAL TABLE t USING xlsx('gone.xlsx');
ALTER TABLE t RENAME TO "u 2";
-- reopen
VACUUM;
SELECT * FROM "u 2";
--> 1|1.5
DELETE FROM "u 2_definition";
--! may not be modified
-- delete: gone.xlsx
-- reopen
SELECT name FROM pragma_table_info('u 2');
--> 'id'
--> 'qty'
SELECT * FROM "u 2";
--! gone.xlsx: cannot open the file
DROP TABLE "u 2";
SELECT count(*) FROM sqlite_schema;
--> 0

-- case: a definition of a later format is refused, and can be dropped
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx');
-- reopen without the extension
UPDATE t_definition SET format = 99;
-- reopen
SELECT * FROM t;
--! format 99 ~ later release
DROP TABLE t;

-- case: a failed CREATE names its cause and leaves nothing
CREATE VIRTUAL TABLE t USING xlsx('other.xlsx', sheet='Third');
--! other.xlsx: no sheet is named 'Third'; the sheets are 'First', 'Second'
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx', id INT, colour TEXT);
--! column "colour": the sheet has no header 'colour' (row 1 has 'id', 'item'
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx', id INT, ID TEXT);
--! another column has that name
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx', id INT DEFAULT 'x');
--! column "id": DEFAULT: cannot convert text 'x' to INT
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx', id INT, PRIMARY KEY(code));
--! "code", which is not a column
CREATE VIRTUAL TABLE t USING xlsx();
--! has no columns
SELECT count(*) FROM sqlite_schema;
--> 0

-- case: like, and xlsx_columns
CREATE VIRTUAL TABLE model USING xlsx(id INT PRIMARY KEY, cost DECIMAL(5,2) FROM 'price' description='Net' display=6 data_element='Cost', item);
SELECT * FROM model;
--! has no source of its own
CREATE VIRTUAL TABLE t USING xlsx('stock.xlsx', like=model, precision=high, item VARCHAR(9));
SELECT * FROM t;
--> 1|'0.25'|'bolt'
--> 2|'4.00'|'écrou'
SELECT position, name, type, length, scale, nullable, is_key, source, description, display, data_element FROM xlsx_columns('t');
--> 1|'id'|'INT'|NULL|NULL|0|1|'''id'''|NULL|NULL|NULL
--> 2|'cost'|'DECIMAL(5,2)'|5|2|1|0|'''price'''|'Net'|'6'|'Cost'
--> 3|'item'|'VARCHAR(9)'|9|NULL|1|0|'''item'''|NULL|NULL|NULL
SELECT id FROM t WHERE cost > 10 OR cost = '4' COLLATE xlsx_decimal;
--> 2
SELECT xlsx_ddl('t', 'sqlite'), xlsx_ddl('t', 'databricks');
--> 'CREATE TABLE t (\n  "id" INTEGER NOT NULL,\n  "cost" DECIMAL_TEXT,\n  "item" TEXT,\n  PRIMARY KEY("id"))'|'CREATE TABLE `t` (\n  `id` bigint NOT NULL,\n  `cost` double,\n  `item` string)'
SELECT xlsx_type('numeric(9)', 'sqlite'), xlsx_type('ARRAY<INT>', 'alteryx'), xlsx_type('TIME', 'databricks');
--> 'INTEGER'|'Array'|'string'
