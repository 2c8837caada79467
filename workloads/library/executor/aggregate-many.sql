-- Computes many aggregates at once, each with its own FILTER.
\set size 100
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, 3000) i;
SELECT string_agg(format('sum(a) FILTER (WHERE a > %s)', i), ', ') AS list
FROM generate_series(1, :size) i \gset
\timing on
SELECT :list FROM t;
\timing off
