-- Reads every partition of a table, one after another.
\set size 40
CREATE TABLE t (a int) PARTITION BY HASH (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES WITH (MODULUS %s, REMAINDER %s)',
              i, :size, i - 1)
FROM generate_series(1, :size) i \gexec
INSERT INTO t SELECT i FROM generate_series(1, 5000) i;
PREPARE query AS SELECT sum((SELECT count(*) + i FROM t)) FROM generate_series(1, 20) i;
\timing on
EXECUTE query;
\timing off
