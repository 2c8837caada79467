-- Evaluates a long chain of integer operators.
\set size 40
CREATE TABLE t AS SELECT i AS a, i % 7 AS b FROM generate_series(1, 10000) i;
SELECT string_agg(format('(a - b * %s)', i), ' # ') AS chain FROM generate_series(1, :size) i \gset
\timing on
SELECT sum(:chain) FROM t;
\timing off
