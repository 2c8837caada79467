-- Gathers statistics of unique, skewed and mostly null columns.
\set size 4000
CREATE TABLE t AS
  SELECT hashint4(i) AS a, :size / i AS b, 'k' || i % 300 AS c, nullif(i % 2, 0) AS d,
         (i % 50)::text::xid AS unsortable
  FROM generate_series(1, :size) i;
SET default_statistics_target = 300;
\timing on
ANALYZE t;
\timing off
