-- Sorts rows of a kilobyte each, so that copying costs more than comparing.
\set size 4000
CREATE TABLE t AS
  SELECT hashint4(i) AS a, repeat('x', 1000) AS pad FROM generate_series(1, :size) i;
SET work_mem = '256MB';
\timing on
SELECT a, pad FROM t ORDER BY a OFFSET :size;
\timing off
