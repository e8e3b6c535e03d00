-- Formulas, comments, links and properties, as tables and as columns.

-- case: the details of cells
-- workbook: full.xlsx
--| id | amount                  | link
--| 1  | <c r="{}"><f t="shared" si="0" ref="B2:B3">A2*$A$2</f><v>1</v></c> | Shop
--h 2  | <c r="{}"><f t="shared" si="0"/><v>2</v></c> | =HYPERLINK("mailto:a@b.example","Write") -> Write
--| 3  | <c r="{}"><f t="array" ref="B4:B5">A2:A3</f><v>1</v></c>
--| 4  | 2 @ 0.00
-- after: <mergeCells><mergeCell ref="C4:D5"/></mergeCells><hyperlinks><hyperlink ref="C2" r:id="rId1"/><hyperlink ref="E6:E7" location="Data!A1" display="Top"/></hyperlinks>
-- after: <headerFooter><oddHeader>&amp;CStock</oddHeader><oddFooter>&amp;P</oddFooter></headerFooter>
-- relate: hyperlink https://shop.example/
-- relate: comments ../comments1.xml
-- relate: threadedComment ../threads1.xml
-- part: xl/comments1.xml <comments xmlns="{main}"><authors><author>Audit</author></authors><commentList><comment ref="B2" authorId="0"><text><r><t>Paid</t></r></text></comment><comment ref="A9" authorId="0"><text><t>Alone</t></text></comment></commentList></comments>
-- part: xl/threads1.xml <ThreadedComments><threadedComment ref="B4" id="a"><text>Why?</text></threadedComment><threadedComment ref="B4" parentId="a"><text>Late.</text></threadedComment></ThreadedComments>
-- relate package: core-properties core.xml
-- relate package: custom-properties custom.xml
-- part: core.xml <coreProperties><title>Stock</title><created>2019-11-12T13:14:15Z</created></coreProperties>
-- part: custom.xml <Properties><property name="Rate"><r8>12.5</r8></property></Properties>
SELECT address, formula FROM xlsx_cells('full.xlsx', 'Data', 'B3:B5');
--> 'B3'|'A3*$A$2'
--> 'B4'|'A2:A3'
--> 'B5'|'A2:A3'
SELECT address, type, comment, comment_author FROM xlsx_cells('full.xlsx') WHERE comment IS NOT NULL;
--> 'B2'|'number'|'Paid'|'Audit'
--> 'B4'|'number'|'Why?\nLate.'|NULL
--> 'A9'|'blank'|'Alone'|'Audit'
SELECT address, hyperlink_type, hyperlink_address, hyperlink_label, is_hidden FROM xlsx_cells('full.xlsx') WHERE hyperlink_type NOTNULL;
--> 'C2'|'url'|'https://shop.example/'|'Shop'|0
--> 'C3'|'email'|'mailto:a@b.example'|'Write'|1
--> 'E6'|'document'|'Data!A1'|'Top'|0
--> 'E7'|'document'|'Data!A1'|'Top'|0
SELECT count(*), (SELECT number_format || column_letter || column_number FROM xlsx_cells('full.xlsx', NULL, 'B5')) FROM xlsx_cells('full.xlsx');
--> 16|'0.00B2'
SELECT * FROM xlsx_rows('full.xlsx') WHERE is_hidden;
--> 'Data'|3|1|'{"A":2,"B":2,"C":"Write"}'
SELECT * FROM xlsx_sheets('full.xlsx');
--> 1|'Data'|'worksheet'|'visible'|'&CStock'|'&P'
SELECT * FROM xlsx_properties('full.xlsx');
--> 'title'|'text'|'Stock'|0
--> 'created'|'timestamp'|'2019-11-12 13:14:15'|0
--> 'Rate'|'number'|12.5|1
SELECT xlsx_value('full.xlsx', 'data!c2'), xlsx_value('full.xlsx', 'Z9'), xlsx_value(NULL, 'A1');
--> 'Shop'|NULL|NULL
SELECT xlsx_value('full.xlsx', 'A1:B2');
--! more than one cell
SELECT * FROM xlsx_cells;
--! needs an argument

-- case: details as columns
CREATE VIRTUAL TABLE t USING xlsx('full.xlsx', id INT, f FROM formula('amount'), c FROM comment(column(B)), who FROM comment_author('amount'),
  k INT FROM hyperlink_type('link'), a FROM hyperlink_address('link'), l FROM hyperlink_label('link'), n FROM row(number), h FROM row(hidden));
SELECT * FROM t LIMIT 2;
--> 1|'A2*$A$2'|'Paid'|'Audit'|1|'https://shop.example/'|'Shop'|2|0
--> 2|'A3*$A$2'|NULL|NULL|3|'mailto:a@b.example'|'Write'|3|1
CREATE VIRTUAL TABLE u USING xlsx('full.xlsx', time_zone='+09:00', id INT, x FROM cell(B3), s FROM sheet(name), top FROM sheet(header), bottom FROM sheet(footer),
  name FROM file(name), made TEXT FROM property('created'), zoned TIMESTAMPTZ FROM property('created'), rate FROM custom_property('rate'),
  path FROM file(path), size FROM file(size), changed FROM file(modified));
SELECT x, s, top, bottom, name, made, zoned, rate, (path LIKE '/%/full.xlsx' OR path LIKE '_:\%\full.xlsx'), (size, changed) = (SELECT size, modified FROM xlsx_files('full.xlsx')) FROM u LIMIT 1;
--> 2|'Data'|'&CStock'|'&P'|'full.xlsx'|'2019-11-12'|'2019-11-12 13:14:15+00:00'|12.5|1|1
SELECT name, path, changed, size > 0 FROM u(readfile('full.xlsx')) LIMIT 1;
--> NULL|NULL|NULL|1

-- case: damaged comments fail only a query that needs them
--| id
--| 1
-- after: <mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>
-- relate: comments ../comments1.xml
-- part: xl/comments1.xml <comments>
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx', id INT, note TEXT FROM comment('id'));
SELECT id FROM t;
--> 1
SELECT merged_range FROM xlsx_cells('a.xlsx') WHERE value = 1;
--> 'A2:XFD1048576'
SELECT note FROM t;
--! a.xlsx ~ comments ~ damaged
SELECT comment FROM xlsx_cells('a.xlsx');
--! damaged

-- case: a result that can't be trusted is logged
--| id | cost
--| 1  | =A2*2
--| 2  | =A3*2 -> 0
-- in workbook: <calcPr fullCalcOnLoad="1"/>
SELECT xlsx_config('calculate', 'never');
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT cost, xlsx_value('a.xlsx', 'B2') FROM t;
--> NULL|NULL
--> 0|NULL
SELECT table_name, address, code, action FROM xlsx_problems;
--> 't'|'B2'|'no_result'|'nulled'
--> 't'|'B3'|'no_result'|'kept'
--> 'xlsx_value'|'B2'|'no_result'|'nulled'

-- case: styles that are absent are a warning
--| id | d
--| 1  | 2024-03-01
-- part: xl/styles.xml
CREATE VIRTUAL TABLE t USING xlsx('a.xlsx');
SELECT d, (SELECT message LIKE '%styles are missing%' FROM xlsx_problems) FROM t;
--> 45352|1
