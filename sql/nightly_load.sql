-- Replaces the table orders with a workbook's rows, and keeps the rejected ones in a table of their own.
-- If anything fails, the script exits with status 1 and yesterday's data stays as it was.
--   sqlite3 shop.db < sql/nightly_load.sql
--   sqlite3 shop.db -cmd ".parameter set :book 'yours.xlsx'" < sql/nightly_load.sql
.bail on
.load build/xlsx

CREATE TEMP TABLE book AS SELECT coalesce(:book, 'sql/samples/orders.xlsx') AS path;

CREATE VIRTUAL TABLE temp.incoming USING xlsx(on_error=reject,
  id     BIGINT PRIMARY KEY FROM 'Order No',
  placed DATE NOT NULL format='dd.MM.yyyy',
  region TEXT NOT NULL,
  zip    CHAR(5),
  total  DECIMAL(12,2) NOT NULL);

BEGIN;
CREATE TABLE IF NOT EXISTS rejected_orders(file TEXT, row_number INTEGER, cells TEXT, reasons TEXT);
DELETE FROM rejected_orders;

-- min_rows keeps an empty export from wiping the table.
SELECT xlsx_import('incoming', 'orders', 'source', path, 'if_exists', 'replace', 'min_rows', 1) FROM book;

INSERT INTO rejected_orders
SELECT p.file, p.row_number, r.cells, group_concat(p.column_name || ': ' || p.message, '; ')
FROM xlsx_problems AS p
JOIN xlsx_rows((SELECT path FROM book)) AS r ON r.sheet = p.sheet AND r.row_number = p.row_number
WHERE p.table_name = 'incoming' AND p.action = 'rejected'
GROUP BY p.sheet, p.row_number;
COMMIT;

.mode table --wrap 0
SELECT * FROM rejected_orders;
