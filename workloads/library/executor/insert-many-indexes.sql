-- Maintains many partial indexes on expressions for each new row.
\set size 8
CREATE TABLE t (a int);
SELECT format('CREATE INDEX ON t ((a + %s)) WHERE a %% 4 = %s', i, i % 4)
FROM generate_series(1, :size) i \gexec
\timing on
INSERT INTO t SELECT i FROM generate_series(1, 2500) i;
\timing off
TRUNCATE t;
