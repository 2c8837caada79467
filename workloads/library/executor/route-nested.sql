-- Routes rows by an expression and then by hash, to partitions whose columns are in another order.
\set size 8000
CREATE TABLE source AS SELECT i AS a, i AS b FROM generate_series(1, :size) i;
CREATE TABLE t (a int, b int) PARTITION BY LIST ((a % 2));
CREATE TABLE even PARTITION OF t FOR VALUES IN (0);
CREATE TABLE odd (b int, a int) PARTITION BY HASH (a, b);
SELECT format('CREATE TABLE odd%s PARTITION OF odd FOR VALUES WITH (MODULUS 4, REMAINDER %s)', i, i)
FROM generate_series(0, 3) i \gexec
ALTER TABLE t ATTACH PARTITION odd FOR VALUES IN (1);
\timing on
INSERT INTO t SELECT a, b FROM source;
\timing off
TRUNCATE t;
