-- case: a format may name its calendar
SELECT xlsx_text('2021-06-05', 'B1d/m/yyyy'), xlsx_text('2021-06-05', '"B2" yy'), xlsx_text('2021-06-05', '[$-1010409]yyyy');
--> '5/6/2021'|'B2 21'|'2021'
SELECT xlsx_text('2021-06-05', '[$-107041E]d/m/yy'), xlsx_text('2021-06-05', '[$-th-TH,107]yyyy'), xlsx_text('2021-06-05', '[$-1050412]yyyy');
--> '5/6/64'|'2564'|'4354'
SELECT xlsx_text('2021-06-05', '[$-404]gge'), xlsx_text('2021-06-05', '[$-zh-TW]e/m yyyy'), xlsx_text('2021-06-05', '[$-30000]ge'),
  xlsx_text('2019-06-05', '[$-ja-JP-x-gannen,80]ggge');
--> '民國110'|'110/6 2021'|'R3'|'令和元'
SELECT xlsx_text('2021-06-05 08:30', 'B2hh:mm'), count(*) FROM xlsx_problems;
--> '08:30'|0

-- case: a date in a calendar that is not supported is NULL, and is logged
SELECT xlsx_text('2021-06-05', 'B2d/m/yyyy'), xlsx_text(44000, '[$-80000]yyyy'), xlsx_text(44000, '[HIJ]mm');
--> NULL|NULL|NULL
SELECT DISTINCT code, action, instr(message, 'calendar') > 0 FROM xlsx_problems;
--> 'invalid'|'nulled'|1

-- case: a cell's format may be in another language or calendar
-- part: xl/styles.xml <styleSheet><numFmts><numFmt numFmtId="164" formatCode="Standard"/><numFmt numFmtId="165" formatCode="G/標準&quot;円&quot;"/><numFmt numFmtId="166" formatCode="[$-1060401]yyyy"/><numFmt numFmtId="167" formatCode="0 Standard"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="167"/></cellXfs></styleSheet>
-- rows: <row r="1"><c r="A1" s="1"><v>1.5</v></c><c r="B1" s="2"><v>2.5</v></c><c r="C1" s="3"><v>44000</v></c><c r="D1" s="4"><v>4</v></c></row>
SELECT value, shown FROM xlsx_styles('a.xlsx');
--> 1.5|'1.5'
--> 2.5|'2.5円'
--> '2020-06-18'|NULL
--> 4|'4 Standard'
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', header=off, year FROM shown(column(C)));
SELECT year FROM t;
--> NULL
SELECT table_name, address FROM xlsx_problems WHERE action = 'nulled' ORDER BY 1;
--> 't'|'C1'
--> 'xlsx_styles'|'C1'

-- case: encoding takes only the names of encodings
SELECT xlsx_config('encoding', 'klingon');
--! encoding ~ 'klingon' is unknown
SELECT xlsx_config('encoding', '');
--! encoding ~ is unknown
