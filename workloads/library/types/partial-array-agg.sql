-- Serializes and combines the states of array_agg over arrays and over strings.
-- requires: 16
\set size 600
SET enable_partitionwise_aggregate = on;
SET cpu_tuple_cost = 1;
CREATE TABLE t (g int, i int, a int[], s text) PARTITION BY HASH (i);
CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO t SELECT i % 100, i, ARRAY[i, NULL], i::text FROM generate_series(1, :size * 10) i;
ANALYZE t (g);
\timing on
SELECT count(cardinality(a) + cardinality(s))
FROM (SELECT array_agg(a) AS a, array_agg(s) AS s FROM t GROUP BY g) v;
