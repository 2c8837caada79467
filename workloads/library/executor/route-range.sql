-- Routes rows that arrive in order to range partitions.
\set size 30
CREATE UNLOGGED TABLE source AS SELECT i * :size / 10001 AS a FROM generate_series(1, 10000) i;
CREATE TABLE t (a int) PARTITION BY RANGE (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES FROM (%s) TO (%s)', i, i - 1, i)
FROM generate_series(1, :size) i \gexec
\timing on
INSERT INTO t SELECT a FROM source;
\timing off
TRUNCATE t;
