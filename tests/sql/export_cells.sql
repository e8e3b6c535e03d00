-- case: values writes cells and names, and results follow
--| Customer | | | Day | 0 @ 0.0
--| Net | 10 @ 0.00 | =B2*2 -> 20
-- after: <mergeCells><mergeCell ref="B1:C1"/></mergeCells>
-- in workbook: <definedNames><definedName name="Customer">Data!$B$1:$C$1</definedName><definedName name="Both">Data!$B$2:$C$2</definedName></definedNames>
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"Customer": "=Elm", "e1": "2026-03-31", "Data!B2": 7, "A3": true, "B3": 4000123412341234}');
--> '{"read":0,"written":0,"rejected":0,"problems":1,"sheets":["Data"],"cells":5}'
SELECT address, type, value, number_format FROM xlsx_cells('a.xlsx') WHERE column_letter <> 'A' AND address <> 'D1';
--> 'B1'|'text'|'=Elm'|'General'
--> 'E1'|'date'|'2026-03-31'|'yyyy-mm-dd'
--> 'B2'|'number'|7|'0.00'
--> 'C2'|'number'|14|'General'
--> 'B3'|'text'|'4000123412341234'|'General'
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"C2": {"formula": "=let(n, B2, ifs(n > 5, n, TRUE, 0))"}, "B3": null}') ->> 'problems';
--> 1
SELECT formula, value FROM xlsx_cells('a.xlsx', 'Data', 'B2:C3') WHERE address <> 'B2';
--> '_xlfn.LET(_xlpm.n, B2, _xlfn.IFS(_xlpm.n > 5, _xlpm.n, TRUE, 0))'|7
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"Both": 1}');
--! 'Both' ~ several cells
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"B1": 1, "C1": 2}');
--! 'C1' ~ 'B1'
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"A1": {"formula": "1+"}}');
--! 'A1'
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"A1": [1]}');
--! 'A1'
SELECT xlsx_export(NULL, 'new.xlsx', 'values', '{"A1": 1}');
--! template
SELECT xlsx_export(NULL, 'a.xlsx');
--! table or statement

-- case: values comes before the rows, and moves with them
--| part | count
--| lock | 1
--|
--| Signed
SELECT xlsx_export('SELECT 2 AS count', 'a.xlsx', 'range', 'A1', 'if_exists', 'append', 'values', '{"B4": {"formula": "SUM(B2:B2)"}, "C4": "Ida"}');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number > 3;
--> '{"A":"Signed","B":3,"C":"Ida"}'
SELECT xlsx_export('SELECT 2 AS count', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace', 'values', '{"A2": "key"}');
--! A2 ~ later export

-- case: values keeps off the header of an Excel table
--| part
--| lock
-- relate: table ../tables/table1.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="Parts" ref="A1:A2"><tableColumns><tableColumn name="part"/></tableColumns></table>
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"A1": "item"}');
--! header ~ Parts

-- case: marks colour cells and join their notes, time after time
--| {cell bold} 1.5 @ 0.00 | =A1*2 -> 3
CREATE TABLE m(Sheet, Address, Note, Color);
INSERT INTO m VALUES ('data', 'A1', 'Too <low>', '#00ff00'), (NULL, 'A1:B2', 'Again', NULL), ('Data', NULL, 'Nowhere', NULL), ('Data', 'D4', NULL, '#123456');
SELECT xlsx_export(NULL, 'a.xlsx', 'marks', 'm');
--> '{"read":0,"written":0,"rejected":0,"problems":1,"sheets":["Data"],"marks":3}'
SELECT xlsx_export(NULL, 'a.xlsx', 'marks', 'SELECT ''Data'' AS sheet, ''A1'' AS address, ''Third'' AS note');
SELECT address, value, formula, replace(comment, char(10), '/') FROM xlsx_cells('a.xlsx');
--> 'A1'|1.5|NULL|'Too <low>/Again/Third'
--> 'B1'|3|'A1*2'|NULL
SELECT address, shown, is_bold, fill_color FROM xlsx_styles('a.xlsx') WHERE address IN ('A1', 'B2', 'D4');
--> 'A1'|'1.50'|1|'#FFC7CE'
--> 'B2'|NULL|0|'#FFC7CE'
--> 'D4'|NULL|0|'#123456'
SELECT xlsx_export(NULL, 'a.xlsx', 'marks', 'SELECT ''Data'' AS sheet, ''A1'' AS address');
--! marks ~ note
SELECT xlsx_export(NULL, 'a.xlsx', 'marks', 'SELECT ''Data'' AS sheet, ''A1'' AS address, 1 AS note, ''red'' AS color');
--! 'red' ~ #RRGGBB
SELECT xlsx_export(NULL, 'a.xlsx', 'marks', 'SELECT ''Data'' AS sheet, ''A:Z'' AS address, 1 AS note');
--! smaller areas

-- case: comments move with their cells, and go with their records
--| part | count
--| lock | 1
--| key | 2
--| Total | =SUM(B2:B3) -> 3
SELECT xlsx_export(NULL, 'a.xlsx', 'marks', 'SELECT ''Data'' AS sheet, column1 AS address, column1 AS note FROM (VALUES (''A1''), (''B2''), (''B4''))');
SELECT xlsx_export('SELECT 9 AS count', 'a.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT address, comment FROM xlsx_cells('a.xlsx') WHERE comment NOT NULL;
--> 'A1'|'A1'
--> 'B3'|'B4'

-- case: a broken constraint is logged at its row's first cell
--| | count | part
--| | -1 | lock
CREATE TABLE parts(part TEXT, count INT CHECK (count > 0));
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', like=parts);
SELECT xlsx_import('t', 'parts', 'if_exists', 'append', 'on_constraint', 'reject') ->> 'rejected';
--> 1
SELECT address FROM xlsx_problems;
--> 'B2'

-- case: a formula works as when it is typed into Excel
--| n
--| 1
--| 2
--| 3
-- relate: table ../tables/table1.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="T" ref="A1:A4"><tableColumns><tableColumn name="n"/></tableColumns></table>
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"C2": {"formula": "SUM(A2:A4*A2:A4)"}, "D2": {"formula": "SORT(A2:A4,1,-1)"}, "E3": {"formula": "T[@n]"}}');
SELECT xlsx_config('calculate', 'never');
SELECT group_concat(value), max(formula) FROM xlsx_cells('a.xlsx', 'Data', 'C2:E9') WHERE column_letter <> 'D';
--> '14,2'|'T[[#This Row],[n]]'
SELECT group_concat(value) FROM xlsx_cells('a.xlsx', 'Data', 'D2:D9');
--> '3,2,1'
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"G2": {"formula": "[@n]"}}');
--! G2 ~ no Excel table
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"G2": {"formula": "ROUND(A2)"}}');
--! G2 ~ ROUND
