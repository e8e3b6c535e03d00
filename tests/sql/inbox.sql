-- Delimited text, HTML and XML. tests/shell/test_text.py has what needs real files: encodings, zips and limits.

-- case: fields are text, but for errors and guarded text
SELECT address, type, value FROM xlsx_cells(CAST('a,,  "b,""c"""d' || char(13, 10, 10) || '#N/A,#REF,="007",="",=1+1' AS BLOB));
--> 'A1'|'text'|'a'
--> 'C1'|'text'|'b,"c"d'
--> 'A3'|'error'|'#N/A'
--> 'B3'|'text'|'#REF'
--> 'C3'|'text'|'007'
--> 'E3'|'text'|'=1+1'

-- case: text that starts like another format
SELECT xlsx_value(CAST(column1 AS BLOB), 'B1') FROM (VALUES ('PK,name'), ('[1],[2]'), ('<date>,<close>'), ('ID;PRICE'),
  ('a,<table><tr><td>b'), ('"<table><tr>",c'), ('{a},{b}'));
--> 'name'
--> '[2]'
--> '<close>'
--> 'PRICE'
--> '<table><tr><td>b'
--> 'c'
--> '{b}'

-- case: delimiter and quote
SELECT xlsx_value(CAST('sep=~' || char(10) || 'a,b~c' AS BLOB), 'A1');
--> 'a,b'
SELECT xlsx_config('delimiter', '§'), xlsx_config('quote', '''');
SELECT cells FROM xlsx_rows(CAST('"a"§''b§''''c''§°' AS BLOB));
--> '{"A":"\"a\"","B":"b§''c","C":"°"}'
SELECT xlsx_config('delimiter', 'tab'), xlsx_config('quote', '');
SELECT cells FROM xlsx_rows(CAST('"a' || char(9) || 'b,c' AS BLOB));
--> '{"A":"\"a","B":"b,c"}'
SELECT xlsx_config('delimiter', ';;');
--! one character
SELECT xlsx_config('quote', ' ');
--! quote

-- case: the delimiter that was found is shown, and does not bind other files
-- file: semicolon.csv id;item
CREATE VIRTUAL TABLE t USING xlsx('semicolon.csv', id INT, item TEXT);
-- reopen
SELECT xlsx_ddl('t') LIKE '%, delimiter='';'',%';
--> 1
SELECT * FROM t(CAST('id,item' || char(10) || '1,a;b' AS BLOB));
--> 1|'a;b'

-- case: a doubt of the delimiter, and a record that is too long
CREATE VIRTUAL TABLE t USING xlsx(header=false, first TEXT);
SELECT * FROM t(CAST('a,b;c' AS BLOB));
--> 'a,b'
SELECT code, _fix FROM xlsx_problems;
--> 'ambiguous'|'delimiter='';'''
CREATE VIRTUAL TABLE u USING xlsx(id INT, item TEXT);
SELECT count(*) FROM u(CAST(replace('id,item/1,a/2,b,c/3,d,,/4,e', '/', char(10)) AS BLOB));
--> 4
SELECT address, code, action, value FROM xlsx_problems WHERE table_name = 'u';
--> 'C3'|'extra_column'|'kept'|'c'

-- case: true and false as text are BOOLEAN in a workbook too
--| id | paid
--| 1  | 'True
--| 2  | 'false
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(paid), (SELECT type FROM xlsx_columns('t') WHERE name = 'paid') FROM t;
--> '1,0'|'BOOLEAN'

-- case: bad_files
-- workbook: good1.xlsx
--| id | item
--| 1  | a
-- file: good2.xlsx {}
-- file: good3.xlsx name,town
CREATE VIRTUAL TABLE t USING xlsx('good*', bad_files=skip, id INT, item TEXT);
SELECT * FROM t;
--> 1|'a'
SELECT file, code, action FROM xlsx_problems;
--> 'good2.xlsx'|'unreadable'|'skipped'
--> 'good3.xlsx'|'unreadable'|'skipped'
SELECT xlsx_import('t', 'copy') ->> 'skipped_files';
--> 2
SELECT * FROM t('good[23]*');
--! every file ~ good2.xlsx ~ JSON
SELECT * FROM t('good2.xlsx');
--! JSON

-- case: a page is laid out as a browser shows it
CREATE TEMP VIEW page AS SELECT CAST('Report<script>x</script><table><tr><td><table>
  <caption align=bottom>Below</caption><tfoot><tr><td>Foot<td x:num>7</tfoot>
  <tr><td rowspan=2> a <br> b <td colspan=2 bgcolor=#FF0000><a href="https://shop.example/">10<sup>3</sup></a>
  <tr style="display: none"><td>in <table><tr><td>x<td>y</table><td sdval=0.5>50%
  <thead><tr><th>Head<td>&nbsp;</table></table><xml>settings</xml>' AS BLOB) AS bytes;
SELECT address, value, merged_range, is_hidden, hyperlink_address FROM page, xlsx_cells(bytes) WHERE address <> 'A3' AND address <> 'B4';
--> 'A1'|'Report'|NULL|0|NULL
--> 'A2'|'Head'|NULL|0|NULL
--> 'B3'|'10³'|'B3:C3'|0|'https://shop.example/'
--> 'C4'|0.5|NULL|1|NULL
--> 'A5'|'Foot'|NULL|0|NULL
--> 'B5'|7|NULL|0|NULL
--> 'A6'|'Below'|NULL|0|NULL
SELECT replace(value, char(10), '/'), merged_range FROM page, xlsx_cells(bytes) WHERE address IN ('A3', 'B4');
--> 'a/b'|'A3:A4'
--> 'in/x y'|NULL
SELECT address, is_bold, fill_color FROM page, xlsx_styles(bytes) WHERE is_bold OR fill_color NOT NULL;
--> 'A2'|1|NULL
--> 'B3'|0|'#FF0000'
SELECT group_concat(merged_range) FROM xlsx_cells(CAST('<table><tr><td rowspan=9 colspan=2>T</table><table><tr><td>a<td>b</table>' AS BLOB));
--> 'A1:B1'

-- case: Excel 2003 XML
CREATE TEMP VIEW book AS SELECT CAST(' <?xml version="1.0" encoding="utf-16"?>
  <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
  <DocumentProperties><Author>Ann</Author></DocumentProperties>
  <Styles><Style ss:ID="h"><NumberFormat ss:Format="[h]:mm"/></Style><Style ss:ID="b" ss:Parent="h"><Font ss:Bold="1"/></Style></Styles>
  <Names><NamedRange ss:Name="rate" ss:RefersTo="=Plan!R2C4"/></Names>
  <Worksheet ss:Name="Plan"><Table><Column ss:StyleID="b" ss:Hidden="1"/><Row ss:Index="2">
  <Cell><Data ss:Type="DateTime">1900-01-01T12:00:00.000</Data></Cell>
  <Cell ss:MergeAcross="1"><Data ss:Type="DateTime">1850-03-02T00:00:00.000</Data><Comment><Data>old</Data></Comment></Cell>
  <Cell ss:HRef="#Plan!A1"><Data ss:Type="Number">2</Data></Cell><Cell ss:Formula="=RC[-1]*rate"/></Row></Table></Worksheet>
  <Worksheet ss:Name="Old"><WorksheetOptions><Visible>SheetVeryHidden</Visible></WorksheetOptions></Worksheet></Workbook>' AS BLOB) AS bytes;
SELECT address, type, value, formula, merged_range, is_hidden, comment, hyperlink_address FROM book, xlsx_cells(bytes);
--> 'A2'|'duration'|129600.0|NULL|NULL|1|NULL|NULL
--> 'B2'|'date'|'1850-03-02'|NULL|'B2:C2'|0|'old'|NULL
--> 'D2'|'number'|2|NULL|NULL|0|NULL|'Plan!A1'
--> 'E2'|'number'|4|'D2*rate'|NULL|0|NULL|NULL
SELECT name, visibility FROM book, xlsx_sheets(bytes);
--> 'Plan'|'visible'
--> 'Old'|'very_hidden'
SELECT (SELECT group_concat(address) FROM xlsx_styles(bytes) WHERE is_bold), (SELECT value FROM xlsx_properties(bytes)) FROM book;
--> 'A2'|'Ann'
SELECT count(*) FROM book, xlsx_cells(CAST(replace(bytes, 'ss:HRef', 'ss:Index="3" ss:HRef') AS BLOB));
--! Plan ~ impossible address
