-- Cross-tabs, sections, forms, and the other names of columns.

-- case: unpivot by letters, with the rest inferred
--| Farm  | Name | 2024 | 2025 | Acres
--| Hill  | Oats | 5    |      | 40
--| Brook | Rye  | 0    | 9    | 25
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', header=1, unpivot='C:D');
SELECT group_concat(name || ' ' || type) FROM xlsx_columns('t');
--> 'Farm TEXT,Name TEXT,Acres BIGINT,name_2 BIGINT,value BIGINT'
-- reopen
SELECT _row, * FROM t;
--> 2|'Hill'|'Oats'|40|2024|5
--> 3|'Brook'|'Rye'|25|2024|0
--> 3|'Brook'|'Rye'|25|2025|9
SELECT count(*) FROM t WHERE _row <= 3;
--> 3
SELECT count(*) FROM t a JOIN t b ON a.rowid = b.rowid;
--> 3
SELECT xlsx_import('t', 'copied') ->> 'written';
--> 3
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', range='A:B', unpivot='D:E');
--! D:E ~ outside the range
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', n FROM unpivot(value));
--! column "n" ~ needs the option unpivot
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', unpivot=others, n FROM unpivot(0));
--! counted from 1
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', header=1, unpivot='C:D', n FROM unpivot(2));
--! no header of 2 rows

-- case: others follows each file's own columns, and leaves out a total
-- workbook: crops-1.xlsx
--| Id | Farm  | Oats | Rye | Total
--| 7  | Hill  | 5    | -   | 5
--| 8  | Brook | 1    | 2   | 3
-- workbook: crops-2.xlsx
--| Id | Farm | Corn
--| 9  | Moor | 4
CREATE VIRTUAL TABLE t USING xlsx('crops-?.xlsx', unpivot=others, null_values='-', on_warning=fail);
SELECT * FROM t;
--> 7|'Hill'|'Oats'|5
--> 8|'Brook'|'Oats'|1
--> 8|'Brook'|'Rye'|2
--> 9|'Moor'|'Corn'|4
SELECT file, address, code, action FROM xlsx_problems;
--> 'crops-1.xlsx'|'E1'|'layout'|'skipped'
SELECT count(DISTINCT rowid) FROM t WHERE _file = 'crops-1.xlsx' OR _file = 'crops-2.xlsx';
--> 4
CREATE VIRTUAL TABLE open USING xlsx(unpivot=others, id INT, farm TEXT, letter FROM unpivot(column));
SELECT * FROM open('crops-2.xlsx');
--> 9|'Moor'|'C'|'Corn'|4

-- case: a table of text keeps its first column, and a header that mentions a total is doubted
-- workbook: rota.xlsx
--| Desk  | Mon   | Tue
--| Front | early | late
--| Back  |       | early
-- workbook: sums.xlsx
--| Farm  | Jan | Feb | Q1 total
--| Hill  | 1   | 2   | 3
--| Brook | 7   | 4   | 11
CREATE VIRTUAL TABLE rota USING xlsx('rota.xlsx', unpivot=others);
SELECT * FROM rota;
--> 'Front'|'Mon'|'early'
--> 'Front'|'Tue'|'late'
--> 'Back'|'Tue'|'early'
CREATE VIRTUAL TABLE sums USING xlsx('sums.xlsx', unpivot=others);
SELECT address, code, action FROM xlsx_problems WHERE table_name = 'sums';
--> 'D1'|'ambiguous'|'kept'

-- case: a column that adds up its neighbours is doubted, whatever its header
-- workbook: stock-quarters.xlsx
--| Farm  | Jan | Feb | Mar | Q1  | Apr | May | Jun | Q2
--| Hill  | 1.1 | 2.2 | 4   | 7.3 | 5   |     | 9   | 14
--| Brook | 7   | 4   | -2  | 9   | 8   | 3   | 1   | 12
--| Moor  |     |     |     |     | 2   | 2   | 6   | 10
-- workbook: stock-herds.xlsx
--| Farm  | Herd | Cows | Calves
--| Hill  | 30   | 21   | 9
--| Brook | 12   | 8    | 4
--| Moor  | 45   | 40   | 5
--| Vale  | 7    | 6    | 1
-- workbook: stock-chance.xlsx
--| Farm  | Jan | Feb | Mar
--| Hill  | 1   | 2   | 3
--| Brook | 2   | 2   | 4
CREATE VIRTUAL TABLE t USING xlsx('stock-*.xlsx', unpivot=others, farm TEXT);
SELECT count(*) FROM t;
--> 37
SELECT file, address, code, action FROM xlsx_problems ORDER BY 1, 2;
--> 'stock-herds.xlsx'|'B1'|'ambiguous'|'kept'
--> 'stock-quarters.xlsx'|'E1'|'ambiguous'|'kept'
--> 'stock-quarters.xlsx'|'I1'|'ambiguous'|'kept'
CREATE VIRTUAL TABLE settled USING xlsx('stock-quarters.xlsx', unpivot=others, on_warning=fail, farm TEXT, q1 REAL, q2 REAL);
SELECT count(*) FROM settled;
--> 14

-- case: a header of two rows gives a column for each, or one that joins them
--|       | Oats |      | Rye  |
--| Farm  | Sown | Sold | Sown | Sold
--| Hill  | 1    | 2    | 3    | 4
--| Brook | 50   |      |      | 60
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', unpivot=others);
SELECT Farm, name_1, name_2, value FROM t WHERE _row = 4;
--> 'Brook'|'Oats'|'Sown'|50
--> 'Brook'|'Rye'|'Sold'|60
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', unpivot=others, what FROM unpivot(name), crop FROM unpivot(1));
SELECT * FROM u WHERE _row = 4;
--> 'Brook'|'Oats Sown'|'Oats'|50
--> 'Brook'|'Rye Sold'|'Rye'|60
SELECT group_concat(source, ' ') FROM xlsx_columns('u');
--> '''Farm'' unpivot(name) unpivot(1) unpivot(value)'

-- case: what a failure drops, and a formula without a result
--| Field | Oats   | Rye
--| 1     | 5      | wet
--| top   | 6      | 7
--| 3     | =YIELD2(B2) | 8
--| 3     |        | 9
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', header=1, unpivot=others, on_error=reject,
  field INT, crop TEXT FROM unpivot(name), tons INT FROM unpivot(value), PRIMARY KEY(field, crop));
SELECT * FROM t;
--> 1|'Oats'|5
--> 3|'Rye'|8
SELECT address, code FROM xlsx_problems ORDER BY 1;
--> 'A3'|'invalid'
--> 'A5'|'duplicate_key'
--> 'B4'|'no_result'
--> 'C2'|'invalid'

-- case: sections and fill_down
-- sheet: One
--| Shed  | Tool  | Count
--| Metal
--| 7 @ 000 | spade | 4
--|       | fork  | 9
--| Wood
--|       | rake  | 2
--| 12 @ 000 | hoe | 5
-- sheet: Two
--| Shed | Tool | Count
--|      | axe  | 1
--| 3 @ 000 | saw | 6
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*', kind FROM row(section), shed TEXT fill_down=on DEFAULT '?', tool TEXT);
-- reopen
SELECT * FROM t;
--> 'Metal'|'007'|'spade'
--> 'Metal'|'007'|'fork'
--> 'Wood'|'?'|'rake'
--> 'Wood'|'012'|'hoe'
--> NULL|'?'|'axe'
--> NULL|'003'|'saw'
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', sheet='One', sections=on);
SELECT group_concat(name) FROM xlsx_columns('u');
--> 'section,Shed,Tool,Count'
CREATE VIRTUAL TABLE v USING xlsx(sections=off, kind FROM row(section));
--! sections=off
CREATE VIRTUAL TABLE v USING xlsx(n FROM row(number) fill_down=on);
--! fill_down ~ row(number)

-- case: a form is found by its labels, and reads past merges and by name
-- sheet: Help
--| Fill in the next sheet
-- sheet: Entry
--| Boat name: | | Heron
--| Length | nine
--| Notes
--|
--| Repainted
-- after: <mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="A3:A4"/></mergeCells>
-- in workbook: <definedNames><definedName name="Boat">Entry!$C$1</definedName><definedName name="Both">Entry!$A$2:$B$2</definedName></definedNames>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', form=on, on_error=null,
  boat FROM right_of('boat_name'), named TEXT FROM cell('Boat'), notes TEXT FROM below('Notes'), length INT FROM right_of('Length'));
-- reopen
SELECT _sheet, _row, * FROM t;
--> 'Entry'|NULL|'Heron'|'Heron'|'Repainted'|NULL
SELECT address, code FROM xlsx_problems;
--> 'B2'|'invalid'
SELECT * FROM t('a.xlsx', 'Help');
--! Help ~ no label 'boat_name'
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', form=on, missing_columns=fill, a INT FROM below('Crew') DEFAULT 1, b FROM cell('Port'));
SELECT * FROM u;
--> 1|NULL
CREATE VIRTUAL TABLE v USING xlsx('a.xlsx', form=on, a FROM cell('Both'));
--! A2:B2 ~ more than one cell
CREATE VIRTUAL TABLE v USING xlsx('a.xlsx', form=on, length INT);
--! column "length" ~ right_of
CREATE VIRTUAL TABLE v USING xlsx('a.xlsx', form=on);
--! `form=on` infers no columns

-- case: a label that stands twice is an error, unless one is spelled exactly so
--| Date  | 1
--| Date: | 2
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', form=on, n FROM right_of('Date:'));
SELECT * FROM t;
--> 2
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', form=on, n FROM right_of('date'));
--! 'date' ~ A1 and A2

-- case: a column whose name takes three rows has that name alone, and is still found by its shorter spelling
--|       | East |      |      |      | West |      |      |
--|       | Oats |      | Rye  |      | Oats |      | Rye  |
--| Farm  | Sown | Sold | Sown | Sold | Sown | Sold | Sown | Sold
--| Hill  | 1    | 2    | 3    | 4    | 5    | 6    | 7    | 8
--| Brook | 21   | 22   | 23   | 24   | 25   | 26   | 27   | 28
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
CREATE VIRTUAL TABLE snake USING xlsx('a.xlsx', names=snake);
CREATE VIRTUAL TABLE twin USING xlsx(like=t);
-- reopen
SELECT (SELECT max("West Oats Sown") FROM t), (SELECT max(west_oats_sown) FROM snake), max("West Oats Sown") FROM twin('a.xlsx');
--> 25|25|25
SELECT t."Oats Sown_2" FROM t;
--! no such column
SELECT count(*) FROM pragma_table_xinfo('t') WHERE hidden;
--> 5
SELECT xlsx_import('t', 'copied');
SELECT (SELECT count(*) FROM xlsx_columns('t')), (SELECT count(*) FROM pragma_table_info('copied'));
--> 9|9
CREATE VIRTUAL TABLE own USING xlsx('a.xlsx', farm TEXT, n INT FROM 'Rye Sold_2');
SELECT * FROM own LIMIT 1;
--> 'Hill'|8

-- case: a stored old_name is dropped, and a new one is refused
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', farm TEXT old_name='place');
--! farm ~ no old_name ~ AS
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', farm TEXT);
-- reopen without the extension
UPDATE t_definition SET definition = '''a.xlsx'', farm TEXT old_name=''place'' NOT NULL, n BIGINT FROM ''Rye Sold_2'' old_name=''m'' INFERRED';
-- reopen
SELECT * FROM t LIMIT 1;
--> 'Hill'|8
SELECT place FROM t;
--! no such column
SELECT instr(xlsx_ddl('t'), 'old_name');
--> 0

-- case: the printed statement has every new option, source and key
CREATE VIRTUAL TABLE t USING xlsx(unpivot='c:d', start_row=3, a TEXT fill_down=true, b TEXT FROM row(section),
  c TEXT FROM unpivot(2), d INT FROM unpivot(value), e TEXT FROM below('It''s'), f TEXT FROM cell('Port'), g TEXT FROM cell('b2'));
SELECT replace(xlsx_ddl('t'), char(10) || ' ', '');
--> 'CREATE VIRTUAL TABLE t USING xlsx(start_row=3, unpivot=''C:D'', a TEXT fill_down=on, b TEXT FROM row(section), c TEXT FROM unpivot(2), d INT FROM unpivot(value), e TEXT FROM below(''It''''s''), f TEXT FROM cell(''Port''), g TEXT FROM cell(B2))'

-- case: values under the second column of a merged header, and options that mislead
--| Tool  | Cost |
--| spade |      | 12
--| fork  |      | 30
-- after: <mergeCells><mergeCell ref="B1:C1"/></mergeCells>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', tool TEXT, cost INT);
SELECT address, code, message LIKE '%`FROM column(C)` reads them%' FROM xlsx_problems;
--> 'B1'|'ambiguous'|1
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', header=1, on_warning=fail, tool TEXT, cost INT FROM column(C));
SELECT sum(cost) FROM u;
--> 42
CREATE VIRTUAL TABLE v USING xlsx('a.xlsx', region=1, range='A:C');
--! region and range
CREATE VIRTUAL TABLE v USING xlsx(skip_rows=3, on_warning=fail, tool TEXT);
--! no count of rows ~ skip_rows='3'
CREATE VIRTUAL TABLE v USING xlsx(skip_rows=3, skip_rows='3', on_warning=fail, tool TEXT);
