-- Serializes and combines the states of aggregates, one from each partition and group.
\set size 300
SET enable_partitionwise_aggregate = on;
SET cpu_tuple_cost = 1;
CREATE TABLE t (g int, i int, l int8, n numeric, f float8, v interval) PARTITION BY HASH (i);
CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO t
SELECT i % :size % 1000, i, i, i * 1.25, i, i * interval '1 s'
FROM generate_series(1, :size * 6) i;
ANALYZE t (g);
\timing on
SELECT count(s)
FROM (SELECT avg(i), sum(l), var_pop(i), sum(n), var_pop(n), avg(f), corr(f, i), avg(v),
         cardinality(array_agg(i)), length(string_agg(i::text, ',')) FROM t GROUP BY g) s;
