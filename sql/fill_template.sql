-- Fills a copy of a report template, and writes it to report.xlsx. The template's styles, formula and chart stay.
--   sqlite3 < sql/fill_template.sql
.bail on
.load build/xlsx
.mode table

CREATE VIRTUAL TABLE temp.sales USING xlsx('sql/samples/sales/*.xlsx',
  day    DATE NOT NULL FROM 'Date',
  region TEXT NOT NULL,
  amount DECIMAL(12,2) NOT NULL FROM 'Amount' OR 'Net amount');

.print The places that the template names:
SELECT * FROM xlsx_names('sql/samples/templates/report.xlsx');

SELECT xlsx_export('SELECT region, sum(amount) AS amount FROM sales GROUP BY 1', 'report.xlsx', 'overwrite', 'on',
  'template', 'sql/samples/templates/report.xlsx', 'range', 'Regions', 'if_exists', 'replace',
  'values', json_object('LastSale', (SELECT max(day) FROM sales))) ->> 'written' AS regions;

.print The report, with the result of its formula:
SELECT address, value, formula FROM xlsx_cells('report.xlsx');
