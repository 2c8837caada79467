-- Loads frozen rows into a table emptied in the same transaction.
\set size 8000
CREATE TABLE t (a int, b int);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i, i FROM generate_series(1, :size) i) TO :'file';
\timing on
BEGIN;
TRUNCATE t;
COPY t FROM :'file' (FREEZE);
COMMIT;
