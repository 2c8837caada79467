-- Advances aggregates whose state is text, an array or an interval, and so must be copied.
\set size 10000
CREATE TABLE t AS SELECT to_char(i, 'FM0000000') AS a, i::float8 AS b, i * interval '1s' AS c
  FROM generate_series(1, :size) i;
\timing on
SELECT s.* FROM generate_series(1, 3) i,
  LATERAL (SELECT i, max(a), min(a), avg(b), covar_pop(b, b), max(c) FROM t) s;
\timing off
