-- Runs a workbook's model over a table: each loan gets the payment that the workbook would show for it.
--   sqlite3 < sql/loan_model.sql
.bail on
.load build/xlsx
.mode table

CREATE TEMP TABLE loans(customer TEXT, amount REAL NOT NULL, years INTEGER NOT NULL);
INSERT INTO loans VALUES ('Alder', 10000, 3), ('Birch', 25000, 7), ('Cedar', 200000, 30);

.print The names of the model:
SELECT name, sheet, reference FROM xlsx_names('sql/samples/models/loan.xlsx');

SELECT customer, amount, years,
       xlsx_value('sql/samples/models/loan.xlsx', 'Loan!B3', json_object('Years', years)) AS rate,
       xlsx_value('sql/samples/models/loan.xlsx', 'Payment', json_object('Amount', amount, 'Years', years)) AS payment
FROM loans;
