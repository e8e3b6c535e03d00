-- Lists what a workbook holds besides its values: formulas, error cells, links, comments, and all that is hidden.
--   sqlite3 < sql/audit.sql
--   sqlite3 -cmd ".parameter set :book 'yours.xlsx'" < sql/audit.sql
.bail on
.load build/xlsx
.mode table

CREATE TEMP TABLE book AS SELECT coalesce(:book, 'sql/samples/budget.xlsx') AS path;

-- One pass over the cells serves all four findings.
CREATE TEMP TABLE notable AS
SELECT sheet, address, type, value, formula, comment, comment_author, hyperlink_address
FROM book, xlsx_cells(book.path)
WHERE type = 'error' OR coalesce(formula, comment, hyperlink_address) IS NOT NULL;

SELECT 'formula' AS finding, sheet, address AS place, '=' || formula || iif(type = 'blank', ' (no result)', '') AS detail
FROM notable WHERE formula IS NOT NULL
UNION ALL
SELECT 'error', sheet, address, value FROM notable WHERE type = 'error'
UNION ALL
SELECT 'link', sheet, address, hyperlink_address FROM notable WHERE hyperlink_address IS NOT NULL
UNION ALL
SELECT 'comment', sheet, address, coalesce(comment_author || ': ', '') || comment FROM notable WHERE comment IS NOT NULL
UNION ALL
SELECT 'hidden row', sheet, row_number, cells FROM book, xlsx_rows(book.path) WHERE is_hidden
UNION ALL
SELECT 'hidden sheet', name, '', visibility FROM book, xlsx_sheets(book.path) WHERE visibility <> 'visible';
