-- Headers of several rows, and the options that say where a header and its data are.

-- case: a name takes as many rows as it needs, and a label reaches over the blanks to its right
--| Harvest report
--|
--| farm | Fruit  |      |       |      | Grain
--|      | Apples |      | Pears |      |
--|      | sold   | kept | sold  | kept | rye
--| Oak  | 10     | 21   | 32    | 43   | 54
--| Elm  | 15     | 26   | 37    | 48   | 59
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(name) FROM pragma_table_info('t');
--> 'farm,Apples sold,Apples kept,Pears sold,Pears kept,rye'
SELECT _row, "Pears kept" FROM t;
--> 6|43
--> 7|48
-- No number gives these names.
SELECT DISTINCT code, action, _fix FROM xlsx_problems;
--> 'layout'|'skipped'|'header=find'
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', header=find, on_warning=fail);
SELECT sum("Pears kept") FROM u;
--> 91
SELECT count(*), count(_fix) FROM xlsx_problems WHERE table_name = 'u';
--> 2|0
CREATE VIRTUAL TABLE declared USING xlsx('a.xlsx', farm TEXT, n INT FROM 'Apples kept');
SELECT * FROM declared;
--> 'Oak'|21
--> 'Elm'|26

-- case: a merged label reaches no further than its merge
--| site | Day |     | Night |     |
--|      | low | top | low   | top | low
--| Oak  | 11  | 25  | 3     | 9   | 70
--| Elm  | 12  | 27  | 4     | 8   | 75
-- after: <mergeCells><mergeCell ref="B1:C1"/><mergeCell ref="D1:E1"/></mergeCells>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(name) FROM pragma_table_info('t');
--> 'site,Day low,Day top,Night low,Night top,low'

-- case: a row that is filled like the records, under complete names, is a record
--| item | qty     | cost
--| bolt | pending | unknown
--| nut  | 20      | 5
--| pin  | 30      | 7
--| rod  | 45      | 9
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(item) FROM t;
--> 'bolt,nut,pin,rod'

-- case: units are a part of a name only where they tell it apart
--| probe | depth | mass | mass
--|       | m     | kg   | lb
--| P1    | 4     | 10   | 22
--| P2    | 6     | 20   | 44
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(name), (SELECT min(_row) FROM t) FROM pragma_table_info('t');
--> 'probe,depth,mass kg,mass lb'|3

-- case: rows that describe each series are no part of a name
--|            | Wages   | Prices
--| Unit       | Index   | Percent
--| Frequency  | Quarter | Quarter
--| First year | 1990    | 1985
--| Series ID  | W17     | P42
--| 2024-03-01 | 101.5   | 2.5
--| 2024-06-01 | 102.5   | 2.25
--| 2024-09-01 | 104     | 2.75
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT _row, Wages, Prices FROM t LIMIT 1;
--> 6|101.5|2.5
SELECT group_concat(row_number) FROM xlsx_problems WHERE action = 'skipped';
--> '2'

-- case: raised marks and invisible characters are no part of a name
--| <c r="{}" t="inlineStr"><is><t>&#xFEFF;to&#x200B;wn</t></is></c> | <c r="{}" t="inlineStr"><is><r><t>Homes</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r></is></c>
--| Ely  | 900
--| Rye  | 400
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(name) FROM pragma_table_info('t');
--> 'town,Homes'
SELECT address, code, _fix FROM xlsx_problems;
--> 'B1'|'ambiguous'|'names=marked'
CREATE VIRTUAL TABLE marked USING xlsx('a.xlsx', names=marked, on_warning=fail);
SELECT group_concat(name) FROM pragma_table_info('marked');
--> 'town,Homes3'
CREATE VIRTUAL TABLE confirmed USING xlsx('a.xlsx', names=original, on_warning=fail);
SELECT sum(Homes) FROM confirmed;
--> 1300
CREATE VIRTUAL TABLE declared USING xlsx('a.xlsx', with_mark INT FROM 'Homes3', without_mark INT FROM 'Homes');
SELECT * FROM declared LIMIT 1;
--> 900|900

-- case: a declared column finds a repeated name by its number
--| area | Men |     | Women |
--|      | raw | adj | raw   | adj
--| East | 10  | 21  | 32    | 43
--| West | 15  | 26  | 37    | 48
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', header=2, a INT FROM 'raw', b INT FROM 'raw_2');
SELECT * FROM t LIMIT 1;
--> 10|32

-- case: start_row
--| item    | qty
--| example | 999
--| bolt    | 10
--| nut     | 20
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', start_row=3, on_warning=fail);
SELECT _row, * FROM t;
--> 3|'bolt'|10
--> 4|'nut'|20
SELECT xlsx_ddl('t') LIKE '%start_row=3%';
--> 1
CREATE VIRTUAL TABLE beyond USING xlsx('a.xlsx', start_row=50);
SELECT count(*) FROM beyond;
--> 0
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', header=2, start_row=2);
--! start_row is 2 ~ row 2
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', start_row=0);
--! start_row
