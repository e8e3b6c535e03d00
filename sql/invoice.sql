-- Fills a copy of an invoice template, and writes it to invoice-318.xlsx. The total moves down and covers every line.
--   sqlite3 < sql/invoice.sql
.bail on
.load build/xlsx
.mode table --wrap 0

-- The template calculates the column Amount, so the lines leave it out.
CREATE TEMP TABLE lines(item TEXT, quantity INTEGER, price REAL);
INSERT INTO lines VALUES ('Paper', 40, 4.5), ('Toner', 2, 62), ('Pens', 10, 1.2);

SELECT xlsx_export('lines', 'invoice-318.xlsx', 'overwrite', 'on', 'template', 'sql/samples/templates/invoice.xlsx',
  'range', 'Invoice!A5', 'if_exists', 'replace',
  'values', json_object('A1', 'Invoice 318', 'Customer', 'Alder Ltd', 'B3', '2026-03-31')) AS result;

SELECT row_number, cells FROM xlsx_rows('invoice-318.xlsx');
