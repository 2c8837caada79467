-- Updates one column of rows that have many.
\set size 96
SELECT string_agg(format('c%s int DEFAULT %s', i, i), ', ') AS columns
FROM generate_series(1, :size) i \gset
CREATE TABLE t (a int, :columns);
INSERT INTO t SELECT i FROM generate_series(1, 2000) i;
\timing on
UPDATE t SET a = a + 1;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i FROM generate_series(1, 2000) i;
