-- What the author of a sheet has left that tells where its table is, and how the choices are weighed.

-- case: among rows of words, the header is shown by a filter
--| Rota   | Week 9 | Draft
--| driver | van    | area
--| Al     | red    | docks
--| Bo     | blue   | hills
--| Cy     | green  | town
-- filter: A2:C5
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4,5'

-- case: among rows of words, the header is shown by frozen rows
--| Rota   | Week 9 | Draft
--| driver | van    | area
--| Al     | red    | docks
--| Bo     | blue   | hills
--| Cy     | green  | town
-- frozen rows: 2
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4,5'

-- case: among rows of words, the header is shown by print titles
--| Rota   | Week 9 | Draft
--| driver | van    | area
--| Al     | red    | docks
--| Bo     | blue   | hills
--| Cy     | green  | town
-- print titles: 2:2
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4,5'

-- case: or by bold
--| Rota   | Week 9 | Draft
--| {row bold} driver | van    | area
--| Al     | red    | docks
--| Bo     | blue   | hills
--| Cy     | green  | town
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4,5'

-- case: or by a fill
--| Rota   | Week 9 | Draft
--| {row fill} driver | van    | area
--| Al     | red    | docks
--| Bo     | blue   | hills
--| Cy     | green  | town
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4,5'

-- case: no mark is trusted against the values
--| shop  | qty
--| {row bold fill} Ash | 11
--| Birch | 23
--| Cedar | 41
-- filter: A2:B4
-- frozen rows: 2
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4'
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> (none)

-- case: pairs of label and value are details, however many
--| Account  | Trading
--| Branch   | Quay
--| Currency | EUR
--| Opening  | 1520.75
--| Closing  | 1411.25
--| Entries  | 2
--|
--| ref | text | amount
--| T1  | rent | -400
--| T2  | fees | 290.5
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '9,10'
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 1|'skipped'|'header=8'

-- case: a later table of over three times the size is the main one, with a warning while that is close
--| code | name | rate
--| EUR  | euro | 1.1
--| GBP  | pound | 1.3
--|
--| move | item | qty
--| M0 | bolt | 100
--| M1 | bolt | 107
--| M2 | bolt | 101
--| M3 | bolt | 108
--| M4 | bolt | 102
--| M5 | bolt | 109
--| M6 | bolt | 103
--| M7 | bolt | 110
--| M8 | bolt | 104
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT min(_row) FROM t;
--> 6
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 1|'skipped'|'header=5'
--> 5|'kept'|'header=1'
SELECT message LIKE '%another table%' FROM xlsx_problems WHERE row_number = 1;
--> 1

-- case: numbers of columns are no record and no name
--| shop | qty | cost
--| (1)  | (2) | (3)
--| Ash  | 11  | 120
--| Elm  | 23  | 250
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '3,4'
SELECT group_concat(name) FROM xlsx_columns('t');
--> 'shop,qty,cost'

-- case: bare numbers of columns need records unlike them
-- sheet: numbered
--| shop | qty | cost
--| 1    | 2   | 3
--| Ash  | 11  | 120
--| Elm  | 23  | 250
-- sheet: counts
--| shop | qty | cost
--| 1    | 2   | 3
--| 2    | 5   | 4
--| 3    | 1   | 9
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*');
SELECT _sheet, min(_row) FROM t GROUP BY 1;
--> 'counts'|2
--> 'numbered'|3

-- case: names that a program made up, above a row of words
--| Column1 | Column2
--| part    | state
--| fan     | ordered
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 1|'kept'|'header=2'

-- case: records right below an Excel table stay, unless range names it
--| item | qty
--| bolt | 10
--| nut  | 25
--| pin  | 4
--| Counted by hand.
-- after: <tableParts xmlns:r="{rels}"><tablePart r:id="rId1"/></tableParts>
-- relate: table ../tables/t.xml
-- part: xl/tables/t.xml <table xmlns="{main}" name="Stock" displayName="Stock" ref="A1:B3"><tableColumns><tableColumn name="item"/><tableColumn name="qty"/></tableColumns></table>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '2,3,4'
SELECT row_number, action, _fix FROM xlsx_problems WHERE table_name = 't' ORDER BY 1;
--> 4|'kept'|'range=''Stock'''
--> 5|'skipped'|NULL
CREATE VIRTUAL TABLE named USING xlsx('a.xlsx', range='Stock', on_warning=fail);
SELECT group_concat(_row) FROM named;
--> '2,3'

-- case: a date without dashes before a time is a timestamp
--| taken | level
--| 20210823 09:30:48 | 1.5
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT datetime(taken), (SELECT type FROM xlsx_columns('t') LIMIT 1) FROM t;
--> '2021-08-23 09:30:48'|'TIMESTAMP'

-- case: the numbers of the columns may have a gap, and the choices of a survey belong to its header
--| id  | age | town | uses |
--|     |     |      | web  | app
--| 0   | 1   | 2    | 4    | 5
--| 101 | 34  | Ely  | web  | app
--| 102 | 51  | Rye  | web  | app
--| 103 | 28  | Ely  | web  | app
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(_row) FROM t;
--> '4,5,6'

-- case: numbers with a blank corner head a plate
--| Plate | P1
--| Read: | once
--|
--|   | 1    | 2    | 3
--| A | 0.11 | 0.2  | 0.33
--| B | 0.12 | 0.25 | 0.3
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT _row, "2" FROM t;
--> 5|0.2
--> 6|0.25
