-- xlsx_preview, and patterns where one workbook is read.

-- case: a preview has the sheets, aligned rows, the statement and the warnings
--| Stock list
--|
--| item | count | seen
--| 東京 | 7 | 2024-03-01
--| two\nlines | 1200 | 2024-03-02
-- hidden sheet: Secret
--| code
--| x-1
-- sheet: Blank
CREATE TEMP VIEW lines AS SELECT key, value FROM json_each('[' || replace(json_quote(xlsx_preview('a.xlsx')), '\n', '","') || ']');
SELECT value FROM lines WHERE key < 11 AND value <> '';
--> 'a.xlsx has 3 sheets: Data, Secret (hidden), Blank'
--> '== Data: 2 rows, 3 columns'
--> '  _row  item        count  seen'
--> '        TEXT       BIGINT  DATE'
--> '  ----  ---------  ------  ----------'
--> '     4  東京            7  2024-03-01'
--> '     5  two↵lines    1200  2024-03-02'
--> 'CREATE VIRTUAL TABLE Data USING xlsx(''a.xlsx'', sheet=''Data'');'
SELECT sum(value LIKE '%`header=3` confirms%'), sum(value = '== Blank: empty'), sum(value LIKE '%x-1%') FROM lines;
--> 1|1|0
SELECT count(*) FROM xlsx_problems;
--> 0

-- case: a preview takes a hidden sheet, a position, a BLOB, a pattern and NULL
SELECT xlsx_preview('a.xlsx', 'secret') LIKE '%x-1%', xlsx_preview('a.xlsx', 2) LIKE '%x-1%', xlsx_preview(NULL);
--> 1|1|NULL
SELECT xlsx_preview(readfile('a.xlsx')) LIKE '%seen DATE%FROM Data(:workbook)%', xlsx_preview('*.xlsx') = xlsx_preview('a.xlsx');
--> 1|1
SELECT xlsx_preview('a.xlsx', 'Nope');
--! no sheet is named 'Nope'
CREATE VIEW stored AS SELECT xlsx_preview('a.xlsx');
SELECT * FROM stored;
--! unsafe use

-- case: a sheet that can't be read does not hide the others
-- workbook: broken.xlsx
-- rows: <row><c></row>
-- sheet: Good
--| id
--| 41
SELECT xlsx_preview('broken.xlsx') LIKE '%== Data: can''t be read%== Good: 1 row%41%';
--> 1

-- case: a pattern where one workbook is read gets the join
SELECT * FROM xlsx_sheets('*.xlsx');
--! xlsx_sheets reads one workbook ~ run SELECT f.path, x.* FROM xlsx_files('*.xlsx') AS f, xlsx_sheets(f.path) AS x
SELECT * FROM xlsx_cells('?.xlsx', NULL, 'A1:B2');
--! xlsx_files('?.xlsx') AS f, xlsx_cells(f.path, NULL, 'A1:B2') AS x
SELECT * FROM xlsx_sheets('absent[1].xlsx');
--! cannot open the file

-- case: progress is off at first, and changes no result
SELECT xlsx_config('progress'), xlsx_config('progress', 'yes');
--> 'off'|'on'
SELECT count(*) FROM xlsx_cells('a.xlsx', 'Secret');
--> 2
