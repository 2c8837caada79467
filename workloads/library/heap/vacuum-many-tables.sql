-- Vacuums and analyzes many small partitions, where the fixed cost of each is all that there is.
\set size 20
CREATE TABLE t (a int PRIMARY KEY) PARTITION BY LIST (a);
SELECT format('CREATE TABLE t_%s PARTITION OF t FOR VALUES IN (%1$s)', i)
FROM generate_series(1, :size) i \gexec
INSERT INTO t SELECT generate_series(1, :size);
\timing on
VACUUM (ANALYZE) t;
\timing off
