-- Lists the references on which a bank's CSV export and the ledger disagree.
--   sqlite3 < sql/reconcile.sql
.bail on
.load build/xlsx
.mode table

CREATE VIRTUAL TABLE temp.bank USING xlsx('sql/samples/bank/statement.csv', encoding='windows-1252', locale='de-DE',
  reference TEXT FROM 'Referenz',
  amount    DECIMAL(12,2) NOT NULL FROM 'Betrag');
CREATE VIRTUAL TABLE temp.ledger USING xlsx('sql/samples/bank/ledger.xlsx', reference TEXT, amount DECIMAL(12,2) NOT NULL);

-- One reference may be paid or booked in parts, so each side is summed first.
SELECT reference, paid, booked, round(coalesce(paid, 0) - coalesce(booked, 0), 2) AS difference
FROM (SELECT reference, round(sum(amount), 2) AS paid FROM bank GROUP BY 1)
FULL JOIN (SELECT reference, round(sum(amount), 2) AS booked FROM ledger GROUP BY 1) USING (reference)
WHERE paid IS NOT booked
ORDER BY reference;
