-- Values and sheets that a read could get wrong by a guess.

-- case: a small plain number is no date, unless a pattern, a format or a profile says so
--| Id | Built
--| 1  | 1987
--| 2  | 9999.5
--| 3  | 10000
--| 4  | 1987 @ yyyy-mm-dd
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', built DATE);
SELECT * FROM t;
--! B2 ~ 1987 ~ no date format ~ format='yyyy'
CREATE VIRTUAL TABLE u USING xlsx('a.xlsx', on_error=null, d DATE FROM 'Built', s TIMESTAMP FROM 'Built',
  z TIMESTAMPTZ FROM 'Built', y DATE FROM 'Built' format='yyyy');
SELECT d, date(s), date(z), y FROM u;
--> NULL|NULL|NULL|'1987-01-01'
--> NULL|NULL|NULL|NULL
--> '1927-05-18'|'1927-05-18'|'1927-05-18'|'1927-05-18'
--> '1905-06-09'|'1905-06-09'|'1905-06-09'|'1905-06-09'
CREATE VIRTUAL TABLE v USING xlsx('a.xlsx', built DATE, profile=datastage);
SELECT built, xlsx_cast(1987, 'DATE') FROM v LIMIT 1;
--> '1905-06-09'|'1905-06-09'

-- case: texts that never show the decimal mark, and a second currency, are one warning each
--| Open     | Shown   | Power  | Price | Share
--| '4.750   | '4.750  | '4,750 | '£5   | '5%
--| '31      | '0.125  | '1e3   | '$6   | '£2
--| '128.000 | '16.000 | '7     | '€7   | '£3
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', open DOUBLE, shown DOUBLE, power INT, price INT, share DOUBLE);
SELECT sum(open), sum(power), sum(price) FROM t;
--> 163.75|5757|18
SELECT address, code, _fix FROM xlsx_problems ORDER BY 1;
--> 'A2'|'ambiguous'|'decimal_mark=''.'''
--> 'C2'|'ambiguous'|'decimal_mark=''.'''
--> 'D3'|'ambiguous'|'decimal_mark=''.'''
CREATE VIRTUAL TABLE strict USING xlsx('a.xlsx', open DOUBLE on_warning=fail);
SELECT sum(open) FROM strict;
--! A2 ~ '4.750' is read as 4.75 ~ decimal_mark=','
CREATE VIRTUAL TABLE told USING xlsx('a.xlsx', open DOUBLE, price INT, decimal_mark='.', on_warning=fail);
CREATE VIRTUAL TABLE german USING xlsx('a.xlsx', open DOUBLE locale='de-DE', power INT format='#,##0', on_warning=fail);
SELECT (SELECT sum(open) FROM told), (SELECT sum(open) FROM german);
--> 163.75|132781.0

-- case: another sheet does not show the mark, and its currency counts
--| Sum of | Fee
--| '2.5   | '$1
-- sheet: Bonn
--| Sum of | Fee
--| '2.500 | '€1
-- sheet: Graz
--| Sum of | Fee
--| '7.500 | '€2
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', sheet='*', sum_of DOUBLE, fee INT);
SELECT count(*) FROM t;
--> 3
SELECT sheet, address FROM xlsx_problems ORDER BY 2;
--> 'Bonn'|'A2'
--> 'Bonn'|'B2'

-- case: a text with two readings among real numbers is kept alone
--| Lot | Whole  | Part
--| a   | 17     | 0.5
--| b   | '3,400 | '3.400
--| c   | 260    | 8
--| d   | '75    | 11
--| e   | 9      | 2
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT group_concat(type) FROM xlsx_columns('t');
--> 'TEXT,BIGINT,DOUBLE'
SELECT whole, part FROM t WHERE lot IN ('b', 'd');
--> '3,400'|'3.400'
--> 75|11.0
SELECT address, action, _fix LIKE '%decimal_mark%' FROM xlsx_problems;
--> 'B3'|'kept'|1
--> 'C3'|'kept'|1

-- case: every read warns of the other visible sheets that have the header
--| Part | Count
--| pin  | 1
-- sheet: Prices
--| Part | Price
--| pin  | 2
-- hidden sheet: Draft
--| Part | Count
--| pin  | 4
-- sheet: More
--| Stock list
--|
--| Count | Part
--| 8     | peg
CREATE VIRTUAL TABLE t USING xlsx(part TEXT, count INT);
CREATE VIRTUAL TABLE picky USING xlsx(part TEXT, count INT, merged=fill, on_warning=fail);
CREATE VIRTUAL TABLE priced USING xlsx(part TEXT, price INT, on_warning=fail);
SELECT count FROM t('a.xlsx') UNION ALL SELECT count FROM t('a.xlsx') UNION ALL SELECT count FROM t('a.xlsx');
--> 1
--> 1
--> 1
SELECT count FROM t('a.xlsx');
--> 1
SELECT _reason, _fix FROM xlsx_problems;
--> 'this sheet is read, but there is also a table in ''More'''|'sheet=''*'''
SELECT * FROM picky('a.xlsx') LIMIT 1;
--! 'More' ~ sheet='*'
SELECT * FROM picky('a.xlsx') LIMIT 1;
--! 'More' ~ sheet='*'
SELECT (SELECT count FROM picky('a.xlsx', 1)), (SELECT price FROM priced('a.xlsx'));
--> 1|2
CREATE VIRTUAL TABLE lacking USING xlsx(part TEXT, count INT, shelf TEXT, missing_columns=fill, on_warning=fail);
SELECT * FROM lacking('a.xlsx');
--! 'More'

-- case: hidden and skipped rows fill down, but totals and the header do not
--| Crop       | Field | Tons
--h oats       | a     | 1
--|            | b     | 2
--h rye        | c     | 4
--h none       | d     | 8
--|            | e     | 16
--h Rye total  |       | 28
--|            | f     | 32
--| Crop       | Field | Tons
--|            | g     | 64
--| flax       | h     | 128
--|            | i     | 256
--h Total Mix  | j     | 3
--|            | k     | 5
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', hidden=skip, skip_rows='["Crop","flax"]', crop TEXT fill_down=on null_values='none', field TEXT);
SELECT group_concat(field || ':' || crop, ' ') FROM t;
--> 'b:oats e:rye f:rye g:rye i:flax k:Total Mix'

-- case: hidden and skipped labels head their sections, join their neighbours, and end the filling
--| Crop  | Field | Tons
--h Hills
--| oats  | a     | 1
--|       | b     | 2
--h flax  | x     | 9
--h Vale
--| East
--|       | c     | 4
--| Coast
--h rye   | d     | 8
--|       | e     | 16
--| Total |       | 24
--|       | f     | 7
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', hidden=skip, skip_rows='["Coast","Total"]', area TEXT FROM row(section),
  crop TEXT fill_down=on, field TEXT);
SELECT * FROM t;
--> 'Hills'|'oats'|'a'
--> 'Hills'|'oats'|'b'
--> 'Vale / East'|NULL|'c'
--> 'Coast'|'rye'|'e'
--> 'Coast'|'rye'|'f'

-- case: a hidden label with a second text in the margin heads its section as a shown one does
--| Mark | Crop  | Tons | Price
--| A    | Hills
--|      | oats  | 1    | 30
--|      | flax  | 5    | 70
--h B    | Vale
--|      | rye   | 4    | 20
--|      | hemp  | 9    | 45
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', hidden=skip, area TEXT FROM row(section), crop TEXT);
SELECT group_concat(area, ', ') FROM t;
--> 'A / Hills, A / Hills, B / Vale, B / Vale'

-- case: adjoining labels that no section can hold are logged
SELECT xlsx_export('SELECT ''pin'' AS Part, 1 AS Count, 2 AS Price UNION ALL SELECT ''peg'', 3, 5
  UNION ALL SELECT printf(''Shelf %.300c%d'', ''s'', value), NULL, NULL FROM json_each(''[1,2,3,4,5,6]'')
  UNION ALL SELECT ''nut'', 7, 9', 'long.xlsx') IS NOT NULL;
--> 1
CREATE VIRTUAL TABLE t USING xlsx('long.xlsx', sections=on);
SELECT length(section), substr(section, 307, 4), substr(section, -1) FROM t WHERE part = 'nut';
--> 617|'5 / '|'6'
SELECT group_concat(address), min(action), min(length(value)) > 0 FROM xlsx_problems;
--> 'A4,A5,A6,A7'|'skipped'|1
