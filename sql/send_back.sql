-- Loads the good rows of a workbook, and writes a copy of it, please-correct.xlsx, with each bad cell marked.
--   sqlite3 shop.db < sql/send_back.sql
--   sqlite3 shop.db -cmd ".parameter set :book 'yours.xlsx'" < sql/send_back.sql
.bail on
.load build/xlsx
.mode table --wrap 0

CREATE TABLE IF NOT EXISTS accepted(
  order_no INTEGER PRIMARY KEY,
  region   TEXT NOT NULL,
  total    REAL CONSTRAINT "the total must be at least 100" CHECK (total >= 100));

CREATE TEMP TABLE sent AS SELECT readfile(coalesce(:book, 'sql/samples/orders.xlsx')) AS bytes;
CREATE VIRTUAL TABLE temp.upload USING xlsx(like=accepted);

SELECT xlsx_import('upload', 'accepted', 'source', (SELECT bytes FROM sent),
                   'if_exists', 'upsert', 'on_error', 'reject', 'on_constraint', 'reject') ->> 'rejected' AS rejected;

CREATE TEMP VIEW notes AS SELECT sheet, address, _reason AS note FROM xlsx_problems WHERE action = 'rejected';
SELECT xlsx_export(NULL, 'please-correct.xlsx', 'overwrite', 'on', 'template', (SELECT bytes FROM sent),
                   'marks', 'notes') ->> 'marks' AS marks;

SELECT address, value, comment FROM xlsx_cells('please-correct.xlsx') WHERE comment NOT NULL;
