-- What happens to a value that does not fit, and where settings come from.

-- case: each policy, and its entry in xlsx_problems
-- workbook: bad.xlsx
--| id | amount | qty
--| 1  | 10.5   | 3
--| 2  | TBD    | 300
CREATE VIRTUAL TABLE t USING xlsx('bad.xlsx', id INT, amount DECIMAL(12,2), qty TINYINT);
SELECT count(*) FROM t;
--! bad.xlsx, Data!B3, column "amount": cannot convert text 'TBD' to DECIMAL(12,2); to go on, set `on_error`
SELECT xlsx_config('on_error', 'keep'), xlsx_config('on_overflow', 'default'), xlsx_config('default_integer', -1);
--> 'keep'|'default'|-1
SELECT * FROM t WHERE id = 2;
--> 2|'TBD'|-1
SELECT table_name, file, sheet, address, row_number, column_name, value, code, action FROM xlsx_problems;
--> 't'|'bad.xlsx'|'Data'|'B3'|3|'amount'|'TBD'|'invalid'|'kept'
--> 't'|'bad.xlsx'|'Data'|'C3'|3|'qty'|300|'overflow'|'defaulted'
SELECT xlsx_config('on_error', 'reject');
SELECT count(*) FROM t AS a, t AS b;
--> 1
SELECT address, action FROM xlsx_problems;
--> 'B3'|'rejected'
--> 'C3'|'rejected'
SELECT xlsx_config('max_problems', 1), count(*) FROM t;
SELECT count(*) FROM t;
SELECT code, value FROM xlsx_problems;
--> 'invalid'|'TBD'
--> 'too_many'|1
SELECT xlsx_clear_problems(), xlsx_config_reset(), xlsx_config('on_overflow');
--> 2|NULL|'fail'

-- case: a default that does not fit its column fails
SELECT xlsx_cast('x', 'TINYINT', 'on_error', 'default', 'default_integer', 300);
--! does not fit the column
SELECT xlsx_config('on_error', 'default'), xlsx_config('locale', 'de');
SELECT xlsx_cast('abc', 'CHAR(2)', 'default_string', '?', 'padding', '_'), xlsx_cast('x', 'BOOL', 'default_boolean', 'yes'),
  xlsx_cast('x', 'REAL', 'default_double', 1.5), xlsx_cast('x', 'DECIMAL(5,2)', 'default_decimal', '1.005');
--> '?_'|1|1.5|1.01
SELECT xlsx_cast('x', 'DATE', 'default_date', '2020-3-2'), xlsx_cast('x', 'TIME', 'default_time', '9:00'),
  xlsx_cast('x', 'TIMESTAMPTZ', 'default_timestamp', '2020-03-02', 'time_zone', 'asia/tokyo');
--> '2020-03-02'|'09:00:00'|'2020-03-02 00:00:00+09:00'

-- case: blanks, markers and error cells
--| id | qty  | note
--| 1  |      | '~a~
--| 2  | -999 | #N/A
--| 3  | #REF! | -
CREATE VIRTUAL TABLE a USING xlsx('a.xlsx', null_values='["-", -999, "#N/A"]', error_cells=null, trim=off, id INT, qty INT DEFAULT 0, note TEXT);
SELECT * FROM a;
--> 1|0|' a '
--> 2|0|NULL
--> 3|NULL|NULL
CREATE VIRTUAL TABLE b USING xlsx('a.xlsx', on_error=reject, fail_null_numeric=on, id INT, qty INT);
SELECT id FROM b;
--> 2
CREATE VIRTUAL TABLE c USING xlsx('a.xlsx', on_error=null, id INT, qty INT NOT NULL);
SELECT id FROM c;
--! Data!B2 ~ NOT NULL
SELECT xlsx_cast(NULL, 'INT', 'from', column1, column2, 'on', 'on_error', 'default', 'default_integer', 7)
FROM (VALUES ('TEXT', 'fail_null_string'), ('BOOL', 'fail_null_boolean'), ('DATE', 'fail_null_date'), ('BIGINT', 'fail_null_numeric'));
--> 7
--> 7
--> 7
--> NULL

-- case: a rejected row claims no key, and equal values are one key however they were typed
--| id  | qty
--| 1   | bad
--| 1   | 5
--| '01 | 6
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', on_error=reject, id INT PRIMARY KEY, qty INT);
SELECT * FROM t;
--> 1|5
SELECT address, message FROM xlsx_problems WHERE code = 'duplicate_key';
--> 'A4'|'duplicate PRIMARY KEY: row 3 already has number 1'

-- case: terminators, incomplete and missing_columns
--| code | note
--| AB   | "a\nb" c\nd
--| WXYZ
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', missing_columns=fill, code CHAR(4) incomplete=replace DEFAULT '????',
  note TEXT terminators=quoted incomplete=retain_warn, other TEXT DEFAULT 'none');
SELECT * FROM t;
--> '????'|'"a\nb" c'|'none'
--> 'WXYZ'|NULL|'none'
SELECT code, action FROM xlsx_problems;
--> 'missing_column'|'defaulted'
--> 'terminator'|'changed'
--> 'incomplete'|'kept'

-- case: what inference guessed gives way, also to on_warning
--| id | qty
--| 1  | 5
--| 2  | 6
--| 3  | soon
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', profile=informatica);
SELECT count(qty) FROM t;
--> 3
SELECT xlsx_config('on_warning', 'fail');
SELECT count(qty) FROM t;
--! Data!B4 ~ on_warning=fail
SELECT xlsx_config('on_error', 'null');
SELECT count(qty), xlsx_ddl('t') LIKE '%keep%' FROM t;
--> 2|0

-- case: settings of numbers and dates
SELECT xlsx_cast(1.005, 'DECIMAL(5,2)', 'precision', 'high'), xlsx_cast(0.125, 'DECIMAL(5,2)', 'rounding', 'half_even'),
  xlsx_cast(2.9, 'INT', 'integer_rounding', 'truncate'), xlsx_cast('1 234,5', 'REAL', 'decimal_mark', ',', 'group_mark', ' ');
--> '1.01'|0.12|2|1234.5
SELECT xlsx_cast(0, 'DATE', 'date_system', 1904), xlsx_cast('1.1.20', 'DATE', 'format', 'd.M.yy', 'century_start', 1900),
  xlsx_cast('9.05', 'TIME', 'time_format', 'H.mm'), xlsx_cast(5, 'TEXT', 'integer_format', '000'), xlsx_cast(0.5, 'TEXT', 'decimal_format', '0%');
--> '1904-01-01'|'1920-01-01'|'09:05:00'|'005'|'50%'
SELECT xlsx_cast('2024-10-27 02:30', 'TIMESTAMPTZ', 'time_zone', 'Europe/Berlin');
--> '2024-10-27 02:30:00+02:00'
SELECT xlsx_cast('2024-03-31 02:30', 'TIMESTAMPTZ', 'time_zone', 'Europe/Berlin');
--! clocks skip that time
SELECT xlsx_cast('03/04/2024', 'DATE');
--! `date_format='d/M/yyyy'` or `date_format='M/d/yyyy'` would read it
SELECT xlsx_cast('3.4.2024 10:00', 'TIMESTAMP');
--! `timestamp_format='d.M.yyyy H:mm'` would read it
SELECT xlsx_cast('1.234,5', 'REAL');
--! `decimal_mark=','` with `group_mark='.'`
SELECT xlsx_cast(1, 'REAL', 'decimal_mark', ',', 'group_mark', ',');
--! must differ
SELECT xlsx_format('1234.5', '#,##0.00'), xlsx_format('2020-03-02 23:00+01:00', 'H:mm XXX'), xlsx_format(1e7, ''), xlsx_format(1, NULL);
--> '1,234.50'|'23:00 +01:00'|'1.0E7'|NULL
SELECT xlsx_format('23:00', 'yyyy');
--! a time lacks
SELECT xlsx_format(12, 'yyyy');
--! the pattern is for ISO dates

-- case: a date with only one reading needs no pattern
--| day
--| 2026/03/02
--| 2026.3.2
--| 2 Mar 2026
--| 02-MAR-2026
--| March 2, 2026
--| 2026年3月2日
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', day DATE);
SELECT day, count(*) FROM t GROUP BY day;
--> '2026-03-02'|6
SELECT xlsx_cast('2 Mar 2026 1:05 PM', 'TIMESTAMP'), xlsx_cast('2026/03/02 23:59:58.5', 'TIMESTAMP'), xlsx_cast('12:30 am', 'TIME');
--> '2026-03-02 13:05:00'|'2026-03-02 23:59:58.500'|'00:30:00'
SELECT column1 FROM (VALUES ('2 Mar 26'), ('26/03/02'), ('02.03.2026'), ('13/03/2026'), ('30 Feb 2026'), ('2 Mar 2026 or so'), ('1:05 PM'))
WHERE xlsx_cast(column1, 'DATE', 'on_error', 'null') IS NOT NULL;
--> (none)
SELECT xlsx_cast('2026/03/02', 'DATE', 'date_format', 'dd.MM.yyyy');
--! `date_format='yyyy/M/d'` would read it
SELECT xlsx_cast('2026/03/02', 'DATE', 'profile', 'datastage');
--! cannot convert text '2026/03/02' to DATE

-- case: the date system of a column overrides the workbook's
--| d
--| 2020-03-02
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', d DATE, later DATE FROM 'd' date_system=1904);
SELECT * FROM t;
--> '2020-03-02'|'2024-03-03'

-- case: the tables of settings and conversions follow the profile
SELECT xlsx_config('profile', 'informatica');
SELECT key, value, default_value FROM xlsx_settings WHERE key IN ('profile', 'on_overflow', 'trim');
--> 'profile'|'informatica'|'standard'
--> 'on_overflow'|'reject'|'reject'
--> 'trim'|'on'|'on'
SELECT value = default_value AND value BETWEEN 1 AND 8 FROM xlsx_settings WHERE key = 'threads';
--> 1
SELECT profile FROM xlsx_conversions WHERE source = 'text' AND target = 'BIGINT' AND NOT allowed;
--> 'datastage'
--> 'databricks'

-- case: a guess keeps no failure that the user asked for
--| n    | zip
--| 1    | 501 @ 00000
--| 2
--| x
--| #N/A
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', other_columns=infer, zip TEXT format='yyyy');
SELECT zip FROM t LIMIT 1;
--> '00501'
SELECT xlsx_config('error_cells', 'fail');
SELECT count(*) FROM t;
--! Data!A5 ~ #N/A

-- case: values that would slip through
SELECT xlsx_cast('59:10', 'DURATION', 'format', 'mm:ss'), xlsx_cast('60:10', 'DURATION', 'format', 'mm:ss');
--> 3550.0|3610.0
SELECT xlsx_cast(1234567890123456.5, 'BIGINT');
--! it has a fraction
SELECT xlsx_config('null_values', '["a",');
--! not a valid JSON array
