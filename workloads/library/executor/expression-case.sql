-- Evaluates a CASE with many branches.
\set size 50
CREATE TABLE t AS SELECT i % :size AS a FROM generate_series(1, 15000) i;
SELECT string_agg(format('WHEN %s THEN %s', i, -i), ' ') AS branches
FROM generate_series(1, :size) i \gset
\timing on
SELECT sum(CASE a :branches ELSE 0 END) FROM t;
\timing off
