-- One workbook, saved as xlsx, xlsb, xls and ods by fixtures/formats/make.py.
-- Most queries count each row over the four files, so a 4 says that all agree on it.
-- fixtures: formats

-- case: every format gives the same definition, rows and problems
CREATE VIRTUAL TABLE x USING xlsx('formats/deliveries.xlsx');
CREATE VIRTUAL TABLE b USING xlsx('formats/deliveries.xlsb');
CREATE VIRTUAL TABLE s USING xlsx('formats/deliveries.xls');
CREATE VIRTUAL TABLE o USING xlsx('formats/deliveries.ods');
SELECT substr(ddl, instr(ddl, ',') + 2) AS definition, count(*) FROM (SELECT xlsx_ddl(name) AS ddl FROM sqlite_schema WHERE name IN ('x', 'b', 's', 'o')) GROUP BY 1;
--> 'other_columns=warn,\n  Code TEXT,\n  Supplier TEXT,\n  Day DATE,\n  Amount DOUBLE,\n  Paid BOOLEAN,\n  Booked TIMESTAMP,\n  Slot TIME,\n  Share DOUBLE,\n  Crates BIGINT error_cells=null)'|4
SELECT *, count(*) FROM (SELECT _row, * FROM x UNION ALL SELECT _row, * FROM b UNION ALL SELECT _row, * FROM s UNION ALL SELECT _row, * FROM o)
  GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10;
--> 4|'00042'|'Müller & Söhne'|'2025-03-03'|120.5|1|'2025-03-01 08:15:00'|'09:30:00'|0.25|3|4
--> 5|'00007'|'東京商事'|'2025-03-04'|80.0|0|'2025-03-02 17:45:30'|'14:00:00'|0.5|NULL|4
--> 6|'01300'|'Two\nlines'|'2025-03-31'|-0.25|1|'2025-03-09 23:59:00'|'06:05:00'|0.125|12|4
SELECT address, column_name, value, code, action, count(*) FROM xlsx_problems GROUP BY 1, 2, 3, 4, 5, sheet, message, _fix;
--> 'A1'|NULL|'Deliveries in March'|'layout'|'skipped'|4
--> 'B7'|NULL|'All three'|'layout'|'skipped'|4
--> 'I5'|'Crates'|'#N/A'|'error_cell'|'nulled'|4

-- case: one pattern reads a folder that mixes formats
CREATE VIRTUAL TABLE t USING xlsx('formats/deliveries.*');
SELECT _file, count(*), sum(amount), sum(paid), max(booked) FROM t GROUP BY 1;
--> 'formats/deliveries.ods'|3|200.25|2|'2025-03-09 23:59:00'
--> 'formats/deliveries.xls'|3|200.25|2|'2025-03-09 23:59:00'
--> 'formats/deliveries.xlsb'|3|200.25|2|'2025-03-09 23:59:00'
--> 'formats/deliveries.xlsx'|3|200.25|2|'2025-03-09 23:59:00'
CREATE VIRTUAL TABLE strict USING xlsx('formats/deliveries.*', header=3, footer=1, on_error=reject, code INT, crates INT);
SELECT code, crates, count(*) FROM strict GROUP BY 1, 2;
--> 42|3|4
--> 1300|12|4
SELECT address, value, code, count(DISTINCT file) FROM xlsx_problems WHERE action = 'rejected' GROUP BY 1, 2, 3;
--> 'I5'|'#N/A'|'error_cell'|4

-- case: the cells and their details agree
CREATE TEMP VIEW files AS SELECT path, substr(name, 12) AS format FROM xlsx_files('formats/deliveries.*');
CREATE TEMP TABLE cells AS SELECT format, c.* FROM files, xlsx_cells(path) AS c;
SELECT copies, count(*) FROM (SELECT count(*) AS copies FROM cells
  GROUP BY sheet, address, type, quote(value), comment, hyperlink_type, hyperlink_address, hyperlink_label, merged_range, is_hidden) GROUP BY 1;
--> 4|41
SELECT DISTINCT address, type, value FROM cells WHERE row_number = 5;
--> 'A5'|'number'|7
--> 'B5'|'text'|' 東京商事 '
--> 'C5'|'date'|'2025-03-04'
--> 'D5'|'number'|80
--> 'E5'|'boolean'|0
--> 'F5'|'timestamp'|'2025-03-02 17:45:30'
--> 'G5'|'time'|'14:00:00'
--> 'H5'|'number'|0.5
--> 'I5'|'error'|'#N/A'
-- LibreOffice escapes the punctuation of a format in xls.
SELECT address, replace(number_format, char(92), ''), count(*) FROM cells WHERE address IN ('A4', 'C4', 'D4', 'F4', 'G4', 'H4') GROUP BY 1, 2;
--> 'A4'|'00000'|4
--> 'C4'|'yyyy-mm-dd'|4
--> 'D4'|'General'|4
--> 'F4'|'yyyy-mm-dd hh:mm:ss'|4
--> 'G4'|'hh:mm'|4
--> 'H4'|'0.0%'|4
SELECT format, formula, value FROM cells WHERE address = 'D7' ORDER BY 1;
--> 'ods'|'SUM(D4:D6)'|200.25
--> 'xls'|'SUM(D4:D6)'|200.25
--> 'xlsb'|'SUM(D4:D6)'|200.25
--> 'xlsx'|'SUM(D4:D6)'|200.25
SELECT DISTINCT address, comment FROM cells WHERE comment NOTNULL;
--> 'D5'|'Disputed\nsince April'
-- LibreOffice drops the author when it converts.
SELECT format FROM cells WHERE comment_author = 'Accounts' ORDER BY 1;
--> 'xlsb'
--> 'xlsx'
SELECT DISTINCT address, hyperlink_type, hyperlink_address, hyperlink_label FROM cells WHERE hyperlink_type NOTNULL;
--> 'B4'|'url'|'https://example.com/suppliers?id=42'|'Müller & Söhne'
--> 'B6'|'document'|'''Tax rates''!B1'|'Two\nlines'
SELECT DISTINCT address, merged_range FROM cells WHERE merged_range NOTNULL;
--> 'A1'|'A1:D1'
SELECT DISTINCT is_hidden, row_number = 5 OR column_letter = 'H' FROM cells ORDER BY 1;
--> 0|0
--> 1|1
SELECT row_number, count(*) FROM files, xlsx_rows(path) WHERE is_hidden GROUP BY sheet, 1, cells;
--> 5|4

-- case: sheets, names and properties agree
CREATE TEMP TABLE files AS SELECT path FROM xlsx_files('formats/deliveries.*');
SELECT s.*, count(*) FROM files, xlsx_sheets(path) AS s GROUP BY 1, 2, 3, 4, 5, 6;
--> 1|'Deliveries'|'worksheet'|'visible'|'&CGoods in'|'&RPage &P'|4
--> 2|'Tax rates'|'worksheet'|'hidden'|NULL|NULL|4
SELECT n.*, count(*) FROM files, xlsx_names(path) AS n GROUP BY 1, 2, 3, 4;
--> 'Amounts'|'range'|'Deliveries'|'Deliveries!$D$4:$D$6'|4
--> 'Rate'|'range'|'Tax rates'|'''Tax rates''!$B$1'|4
SELECT xlsx_value(path, 'Rate') * 100, count(*) FROM files GROUP BY 1;
--> 19.0|4
SELECT p.*, count(*) FROM files, xlsx_properties(path) AS p WHERE name IN ('authors', 'created', 'modified', 'title') GROUP BY 1, 2, 3, 4;
--> 'authors'|'text'|'Purchasing'|0|4
--> 'created'|'timestamp'|'2025-04-01 12:00:00'|0|4
--> 'modified'|'timestamp'|'2025-04-01 12:00:00'|0|4
--> 'title'|'text'|'Deliveries'|0|4

-- case: details as columns agree
CREATE VIRTUAL TABLE t USING xlsx('formats/deliveries.*', header=3, footer=1, code INT, note FROM comment('Amount'),
  link FROM hyperlink_address('Supplier'), is_hidden FROM row(hidden), heading FROM cell(A1), title FROM property('title'));
SELECT *, count(*) FROM t GROUP BY 1, 2, 3, 4, 5, 6;
--> 7|'Disputed\nsince April'|NULL|1|'Deliveries in March'|'Deliveries'|4
--> 42|NULL|'https://example.com/suppliers?id=42'|0|'Deliveries in March'|'Deliveries'|4
--> 1300|NULL|'''Tax rates''!B1'|0|'Deliveries in March'|'Deliveries'|4

-- case: a BLOB may be in any format
CREATE VIRTUAL TABLE t USING xlsx('formats/deliveries.xlsx');
SELECT code, day, amount, count(*) FROM xlsx_files('formats/deliveries.*') AS f, t(readfile(f.path)) GROUP BY 1, 2, 3;
--> '00007'|'2025-03-04'|80.0|4
--> '00042'|'2025-03-03'|120.5|4
--> '01300'|'2025-03-31'|-0.25|4

-- case: the content tells the format, and the name does not
-- copy: formats/deliveries.xls renamed.xlsx
-- copy: formats/deliveries.xlsx renamed.xls
-- copy: formats/deliveries.xlsb renamed.ods
-- copy: formats/deliveries.ods renamed.csv
CREATE VIRTUAL TABLE t USING xlsx('renamed.*');
SELECT count(DISTINCT _file), count(*), sum(amount) FROM t;
--> 4|12|801.0

-- case: a file that is cut short is an error in every format
CREATE TEMP TABLE halves AS SELECT substr(name, 12) AS format, substr(readfile(path), 1, size / 2) AS half FROM xlsx_files('formats/deliveries.*');
SELECT count(*) FROM halves, xlsx_cells(half) WHERE format = 'xls';
--! the BLOB ~ damaged
SELECT count(*) FROM halves, xlsx_cells(half) WHERE format = 'xlsb';
--! the BLOB ~ damaged
SELECT count(*) FROM halves, xlsx_cells(half) WHERE format = 'ods';
--! the BLOB ~ damaged

-- case: an xls formula has its text when the sheet comes from the cache
CREATE VIRTUAL TABLE t USING xlsx('formats/deliveries.xls');
SELECT count(*) > 0, count(*) = count(formula) FROM xlsx_cells('formats/deliveries.xls') WHERE formula IS NOT '' AND address IN (SELECT address FROM xlsx_cells('formats/deliveries.xlsx', 1) WHERE formula != '') AND sheet = 'Deliveries';
--> 1|1
