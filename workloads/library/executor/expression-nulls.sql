-- Evaluates COALESCE, NULLIF, GREATEST and IS DISTINCT FROM on columns with many nulls.
\set size 10000
CREATE TABLE t AS
  SELECT nullif(i % 2, 0) AS a, nullif(i % 3, 0) AS b, i AS c FROM generate_series(1, :size) i;
\timing on
SELECT sum(coalesce(a, b, c) + greatest(a, b, i) + least(a, b, c)), count(nullif(a, b)),
       count(*) FILTER (WHERE a IS DISTINCT FROM b OR (a = i) IS UNKNOWN OR (b = i) IS FALSE)
FROM t, generate_series(1, 4) i;
\timing off
