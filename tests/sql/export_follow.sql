-- case: each reference follows on its own
--| part | count | so far
--| lock | 1 | =SUM($B$2:B2) -> 1
--| key | 2 | =SUM($B$2:B3) -> 3
--| bolt | 3 | =SUM($B$2:B4) -> 6
--|
--| rate | 0.5
-- sheet: Q 1
--| =SUM(Data!B2:B4,data!B3:B4,Data!B2:B50)
--| =SUM(Data!B2:Data!B4)+SUM(Data!2:4)+SUM(Data!B:B)
--| =Data!$B$6*Data!B4
--| =SUM(Data!E2:E4,B2:B4,[1]Data!B2:B4)
CREATE VIEW v(part, count) AS VALUES ('nut', 4), ('pin', 5);
SELECT xlsx_export('v', 'b.xlsx', 'template', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'append');
SELECT formula FROM xlsx_cells('b.xlsx') WHERE formula NOT NULL AND (sheet = 'Q 1' OR row_number IN (4, 6));
--> 'SUM($B$2:B4)'
--> 'SUM($B$2:B6)'
--> 'SUM(Data!B2:B6,data!B3:B4,Data!B2:B52)'
--> 'SUM(Data!B2:Data!B6)+SUM(Data!2:6)+SUM(Data!B:B)'
--> 'Data!$B$8*Data!B4'
--> 'SUM(Data!E2:E4,B2:B4,[1]Data!B2:B4)'
SELECT xlsx_export('v', 'c.xlsx', 'template', 'a.xlsx', 'range', 'Data!A1', 'if_exists', 'replace');
SELECT sheet, address FROM xlsx_problems WHERE code = 'error_cell';
--> 'Q 1'|'A3'
SELECT formula, value FROM xlsx_cells('c.xlsx', 'Q 1', 'A3');
--> 'Data!$B$5*Data!#REF!'|'#REF!'

-- case: shared formulas are kept apart where their cells differ
--| part | count
--| lock | 1
--| key | 2
--| Total | =SUM(B2:B3) -> 3
-- sheet: Copy
--| <c r="{}"><f t="shared" si="0" ref="A1:A4">Data!B1</f></c>
--| <c r="{}"><f t="shared" si="0"/></c>
--| <c r="{}"><f t="shared" si="0"/></c>
--| <c r="{}"><f t="shared" si="0"/></c>
SELECT xlsx_export('SELECT 4 AS count', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
SELECT group_concat(formula || '=' || value, ' ') FROM xlsx_cells('a.xlsx', 'Copy');
--> 'Data!B1=count Data!B2=1 Data!B3=2 Data!B5=7'

-- case: a name of one cell that is the whole body grows, and what used a broken name is calculated again
--| part | count
--| lock | 1
--|
--| =Last*2 -> 2
-- in workbook: <definedNames><definedName name="All">Data!$B$2</definedName><definedName name="Last">Data!$B$2*1</definedName></definedNames>
SELECT xlsx_export('SELECT 4 AS count', 'a.xlsx', 'range', 'A1', 'if_exists', 'append');
SELECT group_concat(reference, ' ') FROM xlsx_names('a.xlsx');
--> 'Data!$B$2:$B$3 Data!$B$2*1'
-- workbook: b.xlsx
--| part | count
--| lock | 1
--| key | 2
--|
--|
--| =Twice -> 4
-- in workbook: <definedNames><definedName name="Last">Data!$B$3</definedName><definedName name="Twice">Last*2</definedName></definedNames>
SELECT xlsx_export('SELECT 4 AS count', 'b.xlsx', 'range', 'A1', 'if_exists', 'replace');
SELECT xlsx_config('calculate', 'never');
SELECT xlsx_value('b.xlsx', 'A5');
--> '#REF!'

-- case: what can't follow is a warning
-- sheet: Jan
--| count
--| 1
-- sheet: Feb
--| count
--| 2
-- sheet: Year
--| =SUM(Jan:Feb!A2:A2) -> 3 | =SUM(INDIRECT("Jan!A2:A2")) -> 1 | =INDIRECT("Feb!A2") -> 2
SELECT xlsx_export('SELECT 4 AS count', 'a.xlsx', 'sheet', 'Jan', 'if_exists', 'append');
SELECT sheet, address, action FROM xlsx_problems;
--> 'Year'|'A1'|'kept'
--> 'Year'|'B1'|'kept'

-- case: ranges follow a sheet that is written anew, with its title and its totals
CREATE VIEW v(part, count) AS VALUES ('nut', 4), ('pin', 5), ('key', 6);
--| part | count
--| lock | 1
--| key | 2
--| Total | =SUM(B2:B3) -> 3
-- sheet: Cover
--| =SUM(Data!B2:B3) -> 3 | =Data!B4 -> 3 | =Data!B1 -> count
SELECT xlsx_export('v', 'd.xlsx', 'template', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'replace', 'title', 'Stock', 'totals', 'count') ->> 'problems';
--> 0
SELECT formula, value FROM xlsx_cells('d.xlsx', 'Cover');
--> 'SUM(Data!B4:B6)'|15
--> 'Data!B7'|15
--> 'Data!B3'|'count'
SELECT xlsx_export('SELECT count, part FROM v', 'e.xlsx', 'template', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'replace');
SELECT substr(_reason, 1, 45) FROM xlsx_problems;
--> 'the formula in Cover!A1 refers to column B of'
--> 'the formula in Cover!B1 refers to row 4 of ''D'
