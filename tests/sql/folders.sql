-- The settings folders and writable_folders. tests/host/folders_test.cpp has what needs links.

-- workbook: in/a.xlsx
--| n
--| 1
-- workbook: in/deep/b.xlsx
--| n
--| 2
-- workbook: inner/c.xlsx
--| n
--| 3

-- case: a folder allows what lies below it, and the refusal tells nothing of the rest
SELECT xlsx_config('folders'), xlsx_config('writable_folders');
--> NULL|NULL
SELECT xlsx_config('folders', '["in"]') LIKE '["/%/in"]';
--> 1
SELECT xlsx_value('in/a.xlsx', 'A2'), xlsx_value('inner/../in/deep/b.xlsx', 'A2');
--> 1|2
SELECT xlsx_value('in/../inner/c.xlsx', 'A2');
--! in/../inner/c.xlsx: the setting folders does not allow this path
SELECT xlsx_value('inner/absent.xlsx', 'A2');
--! inner/absent.xlsx: the setting folders does not allow this path
SELECT xlsx_value('inner/c.xlsx/member.csv', 'A2');
--! inner/c.xlsx/member.csv: the setting folders does not allow this path
SELECT xlsx_value('in/absent.xlsx', 'A2');
--! cannot open the file
SELECT path FROM xlsx_files('**/*.xlsx');
--> 'in/a.xlsx'
--> 'in/deep/b.xlsx'
SELECT path FROM xlsx_files('*/../in/a.xlsx');
--> 'in/../in/a.xlsx'
CREATE VIRTUAL TABLE t USING xlsx('inner/*.xlsx');
--! no file that the setting folders allows
SELECT count(*) FROM xlsx_settings WHERE key LIKE '%folders' AND value LIKE '%/in"]' AND default_value IS NULL;
--> 2

-- case: single files and patterns
SELECT xlsx_config('folders', '["in/**/*.xlsx", "inner/c.xlsx"]') > '';
--> 1
SELECT count(*) FROM xlsx_files('**');
--> 3
SELECT xlsx_config('folders', '["in/deep"]');
--! folders can only be narrowed
SELECT xlsx_config('folders', '["in/**/*.xlsx"]') > '', xlsx_config('folders', '["in/deep/b.xlsx"]') > '';
--> 1|1
SELECT path FROM xlsx_files('**');
--> 'in/deep/b.xlsx'

-- case: a pattern takes in folders only if it ends in a slash
SELECT xlsx_config('folders', '["in/*", "inn*/"]') > '';
--> 1
SELECT path FROM xlsx_files('**');
--> 'in/a.xlsx'
--> 'inner/c.xlsx'

-- case: nothing widens them, or raises a limit
SELECT xlsx_config('folders', 'in');
--! folders ~ JSON array
SELECT xlsx_config('folders', '[""]');
--! folders ~ not a path
SELECT xlsx_config('folders', '["in/deep"]') > '';
--> 1
SELECT xlsx_config('folders', '["in"]');
--! folders can only be narrowed
SELECT xlsx_config('writable_folders', '["in"]');
--! writable_folders can only be narrowed
SELECT xlsx_config('folders', NULL) IS NULL, xlsx_config_reset(), xlsx_config('folders') IS NULL;
--> 0|NULL|0
CREATE VIRTUAL TABLE t USING xlsx('in/a.xlsx', folders='["in"]');
--! folders ~ xlsx_config
SELECT xlsx_config('max_memory', 5000000000);
--! max_memory ~ lowered
SELECT xlsx_preview('in/deep/b.xlsx', NULL, 'max_memory=5000000000');
--! max_memory ~ lowered

-- case: what a call's own statement narrows stays narrow
SELECT xlsx_workbook('SELECT xlsx_config(''folders'', ''[]'')', 'trim', 'off') > '';
--> 1
SELECT xlsx_value('in/a.xlsx', 'A2');
--! folders

-- case: exports
SELECT xlsx_config('writable_folders', '["in/deep", "inner"]') > '', xlsx_config('folders', '["in"]') > '';
--> 1|1
SELECT xlsx_export('SELECT 7 AS n', 'in/deep/new.xlsx', 'template', 'in/a.xlsx', 'sheet', 'New') ->> 'written';
--> 1
SELECT xlsx_export('SELECT 7 AS n', 'in/new.xlsx');
--! the setting writable_folders
SELECT xlsx_export('SELECT 7 AS n', 'inner/new.xlsx');
--! the setting writable_folders
SELECT xlsx_workbook('SELECT 7 AS n', 'template', 'inner/c.xlsx');
--! the setting folders

-- case: one table of a BLOB, with a definition
SELECT xlsx_attach(readfile('in/a.xlsx'), 'table', 'one', 'definition', 'header=1, m TEXT FROM ''n'' NOT NULL');
--> '["one"]'
SELECT m FROM one;
--> '1'
SELECT xlsx_attach(readfile('in/a.xlsx'), 'definition', quote('inner/c.xlsx'));
--! definition takes no source
SELECT xlsx_preview('in/a.xlsx', NULL, 'header=false, m TEXT') LIKE '%2 rows, 1 column%header=false%';
--> 1
