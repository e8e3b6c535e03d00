-- Lists every bad cell of a workbook, and exits with status 1 if there is one.
--   sqlite3 < sql/validate.sql
--   sqlite3 -cmd ".parameter set :book 'yours.xlsx'" < sql/validate.sql
.bail on
.load build/xlsx
.mode table --wrap 70 --wordwrap on

-- What a good workbook looks like. With on_error=reject, a read goes on past a bad row.
CREATE VIRTUAL TABLE temp.orders USING xlsx(on_error=reject,
  id     BIGINT PRIMARY KEY FROM 'Order No',
  placed DATE NOT NULL,
  region VARCHAR(20) NOT NULL,
  zip    CHAR(5) incomplete=discard_warn,
  total  DECIMAL(12,2) NOT NULL);

SELECT count(*) AS good_rows FROM orders(coalesce(:book, 'sql/samples/orders.xlsx'));
SELECT address, column_name, message FROM xlsx_problems WHERE action = 'rejected';

-- Under .bail, a statement that fails ends the script with status 1.
CREATE TEMP TABLE verdict(bad_cells CONSTRAINT "the workbook has bad cells" CHECK (bad_cells = 0));
INSERT INTO verdict SELECT count(*) FROM xlsx_problems WHERE action = 'rejected' OR code = 'too_many';
