-- fixtures: protected

-- case: a missing password and a wrong one each say so, in every format
SELECT * FROM xlsx_sheets('protected/stock.xlsx');
--! stock.xlsx ~ no password is set ~ xlsx_password
SELECT * FROM xlsx_sheets('protected/stock.xls');
--! stock.xls ~ no password is set ~ xlsx_password
SELECT * FROM xlsx_sheets('protected/stock.ods');
--! stock.ods ~ no password is set ~ xlsx_password
SELECT xlsx_password('größe-ключ');
--> 1
SELECT * FROM xlsx_sheets('protected/stock.xlsx');
--! stock.xlsx ~ is wrong ~ xlsx_password
SELECT * FROM xlsx_sheets('protected/stock.ods');
--! stock.ods ~ is wrong ~ xlsx_password
SELECT xlsx_password(''), xlsx_password('');
--> 2|2
SELECT * FROM xlsx_sheets('protected/stock.xls');
--! stock.xls ~ 2 passwords ~ xlsx_password

-- case: one password opens every format, until the list is emptied
SELECT xlsx_password('Größe-ключ');
CREATE VIRTUAL TABLE t USING xlsx('protected/stock.*');
SELECT part, count(*), sum(stock) FROM t GROUP BY 1;
--> 'bolt'|3|36
--> 'nut'|3|90
SELECT xlsx_password(NULL);
--> 0
SELECT count(*) FROM t;
--! no password is set

-- case: no password shows in the log, a definition, the settings or the database file, whatever the format
SELECT xlsx_password('falsch-ключ'), xlsx_password('Größe-ключ');
CREATE VIRTUAL TABLE t USING xlsx('protected/stock.*', on_error=null, part INT, stock INT);
SELECT xlsx_import('t', 'copy');
CREATE TEMP TABLE seen (place, bytes);
INSERT INTO seen SELECT 'log', json_array(table_name, file, value, message, _fix) FROM xlsx_problems WHERE action = 'nulled';
INSERT INTO seen SELECT 'settings', json_group_array(json_array(key, value, default_value, description)) FROM xlsx_settings;
INSERT INTO seen SELECT 'definition', xlsx_ddl('t') UNION ALL SELECT 'file', readfile(file) FROM pragma_database_list WHERE name = 'main';
SELECT place, count(bytes), max(instr(CAST(bytes AS BLOB), CAST('ключ' AS BLOB))) FROM seen GROUP BY 1;
--> 'definition'|1|0
--> 'file'|1|0
--> 'log'|6|0
--> 'settings'|1|0
-- reopen
SELECT count(*) FROM t;
--! no password is set
SELECT xlsx_password('Größe-ключ');
SELECT sum(stock) FROM t;
--> 126

-- case: the default password needs no call
SELECT xlsx_value('protected/default.xls', 'B3');
--> 30

-- case: a stored view can't set a password
CREATE VIEW v AS SELECT xlsx_password('a');
SELECT * FROM v;
--! unsafe use

-- case: a protected BLOB opens without access to files
-- reopen with no files
SELECT xlsx_password('Größe-ключ');
SELECT xlsx_value(readfile('protected/stock.xls'), 'A2');
--> 'bolt'

-- case: an export does not change a protected workbook
SELECT xlsx_password('Größe-ключ');
SELECT xlsx_export('SELECT 1', 'protected/stock.xlsx', 'sheet', 'More');
--! stock.xlsx ~ password-protected ~ key `password`
