-- Prunes range partitions again for every outer row.
\set size 40
CREATE TABLE t (a int) PARTITION BY RANGE (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES FROM (%s) TO (%s)', i, i, i + 1)
FROM generate_series(1, :size) i \gexec
INSERT INTO t SELECT i FROM generate_series(1, :size) i;
PREPARE query AS
  SELECT sum((SELECT a FROM t WHERE a = 1 + i % :size)) FROM generate_series(1, 3000) i;
\timing on
EXECUTE query;
\timing off
