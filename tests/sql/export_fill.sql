-- case: append goes by the header's names, in the last row's styles, and the filter follows
--| Deliveries
--|
--| Crate No. | Weight | Day | Driver
--| 1 | 2.5 @ 0.0 | 2025-01-02 | Ida
--| 2 | 3.5 @ 0.000 | 45660 @ d.m.yyyy | Max
-- filter: A3:D5
SELECT xlsx_export('SELECT ''2025-01-04'' AS day, 3 AS crate_no, 4.5 AS weight', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append') ->> 'written';
--> 1
SELECT address, value, number_format FROM xlsx_cells('a.xlsx') WHERE row_number > 5;
--> 'A6'|3|'General'
--> 'B6'|4.5|'0.000'
--> 'C6'|'2025-01-04'|'d.m.yyyy'
SELECT reference FROM xlsx_names('a.xlsx');
--> '''Data''!A3:D6'
SELECT xlsx_export('SELECT 1 AS wieght', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
--! a.xlsx ~ Data ~ wieght ~ Weight
SELECT xlsx_export('SELECT 1 AS crate_no, 2 AS crateno', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
--! both match

-- case: append does not bury a total or a note
--| item | qty
--| saw | 1
--| axe | 2
--| Total | =SUM(B2:B3) -> 3
-- sheet: Noted
--| item | qty
--| saw | 1
--| axe | 2
--|
--| Source: the count of last spring.
SELECT xlsx_export('SELECT 5 AS qty', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
SELECT xlsx_export('SELECT 5 AS qty', 'a.xlsx', 'sheet', 'Noted', 'if_exists', 'append');
SELECT sheet, address, substr(value, 1, 6), formula FROM xlsx_cells('a.xlsx') WHERE row_number > 3;
--> 'Data'|'B4'|'5'|NULL
--> 'Data'|'A5'|'Total'|NULL
--> 'Data'|'B5'|'8'|'SUM(B2:B4)'
--> 'Noted'|'B4'|'5'|NULL
--> 'Noted'|'A6'|'Source'|NULL

-- case: append fills rows whose formulas stand ready, time after time
--| item | qty | twice
--| saw | 1 | =B2*2 -> 2
--| | | =B3*2 -> 0
--| | | =B4*2 -> 0
CREATE VIEW v AS SELECT 'axe' AS item, 5 AS qty;
SELECT xlsx_export('v', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
SELECT xlsx_export('v', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
SELECT address, value, formula FROM xlsx_cells('a.xlsx', 'Data', 'B3:C9');
--> 'B3'|5|NULL
--> 'C3'|10|'B3*2'
--> 'B4'|5|NULL
--> 'C4'|10|'B4*2'

-- case: append writes over cells that hold only spaces
--| item | qty
--| saw | 1
--| '~
SELECT xlsx_export('SELECT ''axe'' AS item', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
SELECT xlsx_value('a.xlsx', 'A3');
--> 'axe'

-- case: without a header, append goes by position
--| | 1 | 2
SELECT xlsx_export('VALUES (3, 4)', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append', 'header', 'off');
SELECT cells FROM xlsx_rows('a.xlsx');
--> '{"B":1,"C":2}'
--> '{"A":3,"B":4}'

-- case: append at a cell starts a block, and then extends it
--| aside
--| aside
--| aside
--| aside
SELECT xlsx_export('SELECT ''saw'' AS item, 1 AS qty', 'a.xlsx', 'range', 'Data!C1', 'if_exists', 'append');
SELECT xlsx_export('SELECT 2 AS qty', 'a.xlsx', 'range', 'Data!C1', 'if_exists', 'append');
SELECT cells FROM xlsx_rows('a.xlsx', 'Data') WHERE row_number < 4;
--> '{"A":"aside","C":"item","D":"qty"}'
--> '{"A":"aside","C":"saw","D":1}'
--> '{"A":"aside","D":2}'

-- case: a new cell takes its row's style, or else its column's
--| 1 @ 0.0 | 1 @ 0.00
-- before: <cols><col min="1" max="2" style="1"/></cols>
-- rows: <row r="3" s="2" customFormat="1"/>
SELECT xlsx_export('VALUES (5), (6)', 'a.xlsx', 'range', 'Data!B2', 'header', 'off');
SELECT address, number_format FROM xlsx_cells('a.xlsx', 'Data', 'B2:B3');
--> 'B2'|'0.0'
--> 'B3'|'0.00'
SELECT xlsx_export('VALUES (NULL, NULL)', 'a.xlsx', 'range', 'Data!A3', 'header', 'off');
--! B3 ~ if_exists

-- case: a shared formula outlives its first cell
--| 1 | <c r="{}"><f t="shared" si="0" ref="B1:B3">A1*$A$1</f><v>1</v></c>
--| 2 | <c r="{}"><f t="shared" si="0"/><v>2</v></c>
--| 3 | <c r="{}"><f t="shared" si="0"/><v>3</v></c>
SELECT xlsx_export('VALUES (9)', 'a.xlsx', 'range', 'Data!B1', 'header', 'off', 'if_exists', 'replace');
SELECT value, formula FROM xlsx_cells('a.xlsx', 'Data', 'B:B');
--> 9|NULL
--> 2|'A2*$A$1'
--> 3|'A3*$A$1'

-- case: a block keeps off merges, pivot tables and parts of arrays
--| <c r="{}"><f t="array" ref="A1:A2">G1:G2</f><v>1</v></c>
--| 2
-- after: <mergeCells><mergeCell ref="C2:D2"/></mergeCells>
-- relate: pivotTable ../pivotTables/pivotTable1.xml
-- part: xl/pivotTables/pivotTable1.xml <pivotTableDefinition xmlns="{main}"><location ref="E2:F5"/></pivotTableDefinition>
CREATE VIEW v AS SELECT 7 AS n;
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!A2', 'header', 'off', 'if_exists', 'replace');
--! array formula ~ A1:A2
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!D1', 'if_exists', 'replace');
--! merged ~ C2:D2
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!F1', 'if_exists', 'replace');
--! pivot table ~ F2
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!G1');
SELECT group_concat(value) FROM xlsx_cells('a.xlsx', 'Data', 'A:A');
--> 'n,7'
SELECT xlsx_export('VALUES (3), (4)', 'a.xlsx', 'range', 'Data!A1', 'header', 'off', 'if_exists', 'replace');
SELECT value, formula FROM xlsx_cells('a.xlsx', 'Data', 'A:A');
--> 3|NULL
--> 4|NULL

-- case: a defined name is cleared, resized and extended
--| item | qty | old | beside
--| saw | 1 | x
--| axe | 2 | y
--|
--| below
-- in workbook: <definedNames><definedName name="Tools">Data!$A$1:$C$3</definedName></definedNames>
CREATE VIEW v AS SELECT 'awl' AS item, 3 AS qty;
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Tools');
--! C3 ~ if_exists
SELECT xlsx_export('v', 'a.xlsx', 'range', 'tools', 'if_exists', 'replace');
SELECT group_concat(address, ' '), (SELECT reference FROM xlsx_names('a.xlsx')) FROM xlsx_cells('a.xlsx');
--> 'A1 B1 C1 D1 A2 B2 A4'|'Data!$A$1:$C$2'
SELECT xlsx_export('SELECT * FROM v, (VALUES (1), (2)) WHERE 0', 'a.xlsx', 'range', 'Tools', 'if_exists', 'append');
--! column1
SELECT xlsx_export('SELECT v.* FROM v, (VALUES (1), (2))', 'a.xlsx', 'range', 'Tools', 'if_exists', 'append');
SELECT reference, xlsx_value('a.xlsx', 'A6') FROM xlsx_names('a.xlsx');
--> 'Data!$A$1:$C$4'|'below'
SELECT xlsx_export('SELECT 1 AS code, 2 AS size', 'a.xlsx', 'range', 'Tools', 'if_exists', 'replace');
SELECT group_concat(value, ' '), (SELECT reference FROM xlsx_names('a.xlsx')) FROM xlsx_cells('a.xlsx');
--> 'code size beside 1 2 below'|'Data!$A$1:$B$2'
SELECT address, message LIKE '%item, qty, old' FROM xlsx_problems;
--> 'A1'|1
SELECT xlsx_export('SELECT 1 AS a, 2 AS b, 3 AS c, 4 AS d', 'a.xlsx', 'range', 'Tools', 'if_exists', 'replace');
--! D1 ~ not empty

-- case: an Excel table grows, shrinks and keeps a blank row
--| item | qty | twice | | =B4+SUM(C2:C3) -> 9
--| saw | 1 @ 0.0 | =B2*2 -> 2
--| axe | 2 | =B3*2 -> 4
--| Total | =SUM(B2:B3) -> 3 | =B4*2+$B$4 -> 9
--|
--|
--| | below
-- relate: table ../tables/table1.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="Tools" ref="A1:C4" totalsRowCount="1"><autoFilter ref="A1:C3"/><tableColumns><tableColumn name="item"/><tableColumn name="qty"/><tableColumn name="twice"><calculatedColumnFormula>B2*2</calculatedColumnFormula></tableColumn></tableColumns></table>
CREATE VIEW v AS SELECT 3 AS qty;
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Tools');
--! Tools ~ if_exists
SELECT xlsx_export('SELECT 1 AS twice', 'a.xlsx', 'range', 'Tools', 'if_exists', 'append');
--! calculates ~ twice
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Data!B1', 'header', 'off', 'if_exists', 'replace');
--! header ~ Tools
SELECT xlsx_export('v', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'append');
SELECT address, value, formula, number_format FROM xlsx_cells('a.xlsx', 'Data', 'A4:C5');
--> 'B4'|3|NULL|'General'
--> 'C4'|6|'B4*2'|'General'
--> 'A5'|'Total'|NULL|'General'
--> 'B5'|6|'SUM(B2:B4)'|'General'
--> 'C5'|18|'B5*2+$B$5'|'General'
SELECT value, formula FROM xlsx_cells('a.xlsx', 'Data', 'E1');
--> 18|'B5+SUM(C2:C4)'
SELECT xlsx_export('SELECT * FROM v WHERE 0', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'replace');
SELECT group_concat(address, ' '), (SELECT reference FROM xlsx_names('a.xlsx')) FROM xlsx_cells('a.xlsx');
--> 'A1 B1 C1 E1 C2 A3 B3 C3 B6'|'Data!A1:C3'
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Tools', 'if_exists', 'append');
SELECT xlsx_value('a.xlsx', 'B2'), reference FROM xlsx_names('a.xlsx');
--> 3|'Data!A1:C3'
SELECT xlsx_export('v', 'a.xlsx', 'range', 'Tools', 'if_exists', 'append');
SELECT formula FROM xlsx_cells('a.xlsx', 'Data', 'B4');
--> 'SUM(B2:B3)'

-- case: a filter hides none of a table's new rows, and a sheet with two tables needs a range
--| item | | other
--h saw | | 1
-- relate: table ../tables/table1.xml
-- relate: table ../tables/table2.xml
-- part: xl/tables/table1.xml <table xmlns="{main}" displayName="Tools" ref="A1:A2"><autoFilter ref="A1:A2"><filterColumn colId="0"><filters><filter val="axe"/></filters></filterColumn></autoFilter><tableColumns><tableColumn name="item"/></tableColumns></table>
-- part: xl/tables/table2.xml <table xmlns="{main}" displayName="Others" ref="C1:C2"><tableColumns><tableColumn name="other"/></tableColumns></table>
SELECT xlsx_export('SELECT ''axe'' AS item', 'a.xlsx', 'sheet', 'Data', 'if_exists', 'replace');
--! range
SELECT xlsx_export('SELECT ''axe'' AS item', 'a.xlsx', 'range', 'Tools', 'if_exists', 'replace');
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', range='Tools', hidden=skip);
SELECT item FROM t;
--> 'axe'
