-- Writes each region's sales to a workbook of its own, sales-CODE.xlsx, which holds nobody else's rows.
--   sqlite3 < sql/recipients.sql
.bail on
.load build/xlsx
.mode table

CREATE VIRTUAL TABLE temp.sales USING xlsx('sql/samples/sales/*.xlsx',
  day    DATE NOT NULL FROM 'Date',
  region TEXT NOT NULL,
  amount DECIMAL(12,2) NOT NULL FROM 'Amount' OR 'Net amount');

-- The files are named by these codes, because text from a workbook could name another folder.
CREATE TEMP TABLE recipients(code TEXT PRIMARY KEY, region TEXT);
INSERT INTO recipients VALUES ('north', 'North'), ('south', 'South');

SELECT region, xlsx_export('SELECT day, amount FROM sales WHERE region = ? ORDER BY day', 'sales-' || code || '.xlsx',
  'parameters', json_array(region), 'overwrite', 'on',
  'sheet', 'Sales', 'title', 'Sales of ' || region, 'totals', '["amount"]') ->> 'written' AS written
FROM recipients;

.print What the South gets:
SELECT row_number, cells FROM xlsx_rows('sales-south.xlsx');
