-- Prints the expressions of a plan with subplans, records, windows and partitions.
-- requires: 14
\set size 15
CREATE TABLE t (a int PRIMARY KEY, b text, c int[]) PARTITION BY HASH (a);
CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1);
SELECT 'PREPARE q AS ' || string_agg($$(
    WITH pairs AS MATERIALIZED (SELECT ROW(a, b) AS r, t AS whole FROM t)
    SELECT (r).f1, (whole).b, (s.q).f2, (SELECT max(a) FROM t), rank() OVER (ORDER BY (r).f1),
           (SELECT c[1] FROM t WHERE a = (r).f1), (r).f1 NOT IN (SELECT a FROM t)
    FROM pairs, (SELECT ROW(a, count(*)) AS q FROM t GROUP BY a OFFSET 0) s)$$, ' UNION ALL ')
FROM generate_series(1, :size) i \gexec
\timing on
EXPLAIN (VERBOSE, COSTS OFF) EXECUTE q;
