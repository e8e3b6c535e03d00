-- case: missing results are calculated, and are cells like any other
--| day | net | due | gross
--| 2026-01-30 | 100 | =EDATE(A2,1) @ yyyy-mm-dd | =B2*Rate
--| 2026-02-01 | 50 | =EDATE(A3,1) @ yyyy-mm-dd | =B3*Rate -> 999
-- in workbook: <definedNames><definedName name="Rate">1.25</definedName></definedNames>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT due, gross FROM t;
--> '2026-02-28'|125
--> '2026-03-01'|999
SELECT count(*) FROM xlsx_problems;
--> 0
SELECT address, value, calculated FROM xlsx_cells('a.xlsx') WHERE formula NOT NULL AND value IS NOT calculated;
--> 'D3'|999|62.5
CREATE VIRTUAL TABLE fresh USING xlsx('a.xlsx', calculate=always);
SELECT sum(gross) FROM fresh;
--> 187.5
SELECT xlsx_config('calculate', 'never');
SELECT xlsx_value('a.xlsx', 'D2');
--> NULL

-- case: what is declined is blank, and the log names the cause
--| =TARIFF(1) | =IFERROR(A1,0) | =D1 | =C1 | =TARIFF(1) -> 7 | =E1+1
SELECT group_concat(coalesce(value, '-')) FROM xlsx_cells('a.xlsx');
--> '-,-,-,-,7,8'
SELECT address, message LIKE '%A1%TARIFF%', message LIKE '%cycle%' FROM xlsx_problems;
--> 'A1'|1|0
--> 'B1'|1|0
--> 'C1'|0|1
--> 'D1'|0|1

-- case: a workbook is a function of its inputs
--| rate | 0.05
--| amount | 1000
--| start | 2026-01-01
--| interest | =B1*B2 -> 50
--| end | =B3+30 @ yyyy-mm-dd
--| fee | =TARIFF(B1) -> 3
--| cost | =B4+B6 -> 53
-- in workbook: <definedNames><definedName name="Amount">Data!$B$2</definedName></definedNames>
SELECT xlsx_value('a.xlsx', 'B7', json_object('Amount', column1)) FROM (VALUES (200), (400), (NULL));
--> 13
--> 23
--> 3
SELECT xlsx_value('a.xlsx', 'B5', '{"Data!B3": "2026-03-01"}'), xlsx_value('a.xlsx', 'B7', '{"B4": 1}');
--> '2026-03-31'|4
SELECT xlsx_value('a.xlsx', 'B7', '{"B1": 0.1}');
--! B6 ~ TARIFF
SELECT xlsx_value('a.xlsx', 'B7', '{"Amout": 1}');
--! Amout

-- case: xlsx_calc needs no workbook
SELECT xlsx_calc('=1+1'), xlsx_calc('1/0'), xlsx_calc('2>1'), xlsx_calc('SUM(xs)*k', '{"xs": [1, 2], "k": 1.5}');
--> 2|'#DIV/0!'|1|4.5
SELECT xlsx_calc('m*2', '{"m": [[1, 2], [3, 4]]}'), xlsx_calc('d+1', '{"d": "2026-01-01"}'), xlsx_calc('t', '{"t": "=1+1"}');
--> '[[2,4],[6,8]]'|46024|'=1+1'
SELECT xlsx_config('now', '2026-03-31 12:00:00');
SELECT xlsx_calc('TODAY()'), xlsx_calc('NOW()');
--> 46112|46112.5
SELECT xlsx_calc('A1');
--! A1
SELECT xlsx_calc('rate*2');
--! rate
SELECT xlsx_calc('RAND()');
--! RAND
CREATE VIEW doubled AS SELECT xlsx_calc('x*2', json_object('x', 4));
SELECT * FROM doubled;
--> 8
