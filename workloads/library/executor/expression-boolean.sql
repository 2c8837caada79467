-- Evaluates a long condition of AND, OR, NOT and tests for null and truth.
\set size 20
CREATE TABLE t AS
  SELECT i AS a, nullif(i % 7, 0) AS b, i % 2 = 0 AS c FROM generate_series(1, 10000) i;
SELECT string_agg(format('(c IS NOT FALSE AND b IS NOT NULL AND NOT (a > -%s) IS TRUE)', i), ' OR ')
  AS condition FROM generate_series(1, :size) i \gset
\timing on
SELECT bool_or(:condition) FROM t;
\timing off
