-- Sums, averages and finds the extremes of integers of every width.
\set size 4000
CREATE TABLE t AS
SELECT (i % 30000)::int2 AS s, hashint4(i) AS m, hashint4(i)::int8 * 1000 AS l
FROM generate_series(1, :size) i;
\timing on
SELECT sum(s), sum(m), sum(l), avg(s), avg(m), avg(l), min(s), max(s), min(m), max(m), min(l),
       max(l), bit_and(m), bit_or(l)
FROM t, generate_series(1, 8) i;
