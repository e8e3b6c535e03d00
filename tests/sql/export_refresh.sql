-- case: results are saved wherever a change can reach, and ranges follow a resized name
-- sheet: Jan
--| 1
-- sheet: Feb
--| 2
--| 3
-- sheet: Mar
--| =1+1 -> 2
-- sheet: Span
--| =SUM(Jan:Mar!A1) -> 5
-- sheet: Named
--| =Twice -> 10
-- sheet: Array
--| <c r="{}"><f t="array" ref="A1:B1">named!A1*2</f><v>20</v></c> | 20 | 7
-- sheet: Plain
--| =SUM(Feb!A1:A2) -> 5
-- sheet: Apart
--| =LEN("Feb!A1")+[1]Feb!A1+Mar!A1 -> 9
-- in workbook: <definedNames><definedName name="Block">Feb!$A$1:$A$2</definedName><definedName name="Twice">2*SUM(Block)</definedName><definedName name="Twin">Feb!$A$1:$A$2</definedName></definedNames>
SELECT xlsx_export('VALUES (4), (5), (6)', 'a.xlsx', 'range', 'Block', 'header', 'off', 'if_exists', 'replace');
SELECT xlsx_config('calculate', 'never');
SELECT sheet, value FROM xlsx_cells('a.xlsx') WHERE formula NOT NULL AND address = 'A1';
--> 'Mar'|2
--> 'Span'|7
--> 'Named'|30
--> 'Array'|60
--> 'Plain'|15
--> 'Apart'|9
SELECT group_concat(value) FROM xlsx_cells('a.xlsx', 'Array');
--> '60,60,7'
SELECT formula FROM xlsx_cells('a.xlsx', 'Plain');
--> 'SUM(Feb!A1:A3)'
SELECT reference FROM xlsx_names('a.xlsx') WHERE name = 'Twin';
--> 'Feb!$A$1:$A$3'

-- case: other results keep their bytes, missing ones are saved, and a declined one is removed
--| 2 | =A1*10 -> 20 | =A2*10 -> 77 | =A2+1 | =TARIFF(A1) -> 5 | =TARIFF(A2) -> 6 | =E1+1 -> 6
--| 3
-- in workbook: <calcPr calcMode="manual"/>
SELECT xlsx_export(NULL, 'a.xlsx', 'values', '{"A1": 4}');
SELECT address, code, action FROM xlsx_problems;
--> 'E1'|'no_result'|'nulled'
--> 'G1'|'no_result'|'nulled'
--> NULL|'no_result'|'kept'
SELECT xlsx_config('calculate', 'never');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number = 1;
--> '{"A":4,"B":40,"C":77,"D":4,"F":6}'

-- case: a new sheet saves the results that the workbook lacked
--| 2 | =A1&" kg" | =A1>1 | =1/0
SELECT xlsx_export('SELECT 1', 'a.xlsx', 'sheet', 'More');
SELECT xlsx_config('calculate', 'never');
SELECT type, value FROM xlsx_cells('a.xlsx', 'Data', 'B1:D1');
--> 'text'|'2 kg'
--> 'boolean'|1
--> 'error'|'#DIV/0!'

-- case: a formula that asks for its row, or counts rows, is calculated again when rows move
--| item | qty
--| saw | 1
--|
--| =ROW() -> 4 | | | =ROWS(D1:D3) -> 3
SELECT xlsx_export('SELECT ''axe'' AS item', 'a.xlsx', 'range', 'A1', 'if_exists', 'append');
SELECT xlsx_config('calculate', 'never');
SELECT cells FROM xlsx_rows('a.xlsx') WHERE row_number = 5;
--> '{"A":5,"D":4}'
