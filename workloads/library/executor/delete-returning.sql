-- Moves rows to another table with DELETE RETURNING in a common table expression.
\set size 6000
CREATE TABLE t (a int, b text);
CREATE TABLE archive (LIKE t);
INSERT INTO t SELECT i, 'x' FROM generate_series(1, :size) i;
\timing on
WITH gone AS (DELETE FROM t RETURNING *) INSERT INTO archive SELECT * FROM gone;
\timing off
TRUNCATE t, archive;
INSERT INTO t SELECT i, 'x' FROM generate_series(1, :size) i;
