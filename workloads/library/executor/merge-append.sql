-- Merges the sorted rows of many partitions.
\set size 16
CREATE TABLE t (a int PRIMARY KEY) PARTITION BY HASH (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES WITH (MODULUS %s, REMAINDER %s)',
              i, :size, i - 1)
FROM generate_series(1, :size) i \gexec
INSERT INTO t SELECT i FROM generate_series(1, 4000) i;
SET enable_sort = off;
PREPARE query AS
  SELECT (SELECT a FROM t WHERE a > i ORDER BY a OFFSET 3900 LIMIT 1) FROM generate_series(1, 8) i;
\timing on
EXECUTE query;
\timing off
