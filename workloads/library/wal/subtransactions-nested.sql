-- Nests savepoints deeply, each of which writes a row and reads those of its ancestors.
\set size 80
CREATE TABLE t (a int);
\timing on
BEGIN;
SELECT 'SAVEPOINT s', 'INSERT INTO t SELECT count(*) FROM t' FROM generate_series(1, :size) \gexec
COMMIT;
\timing off
TRUNCATE t;
