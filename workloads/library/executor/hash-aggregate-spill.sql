-- Writes the groups that do not fit in memory to disk, and reads them back in batches.
-- requires: 13
\set size 15000
CREATE TABLE t AS SELECT i / 2 AS a, i AS b, 0 AS unused FROM generate_series(1, :size) i;
SET enable_sort = off;
SET work_mem = '64kB';
\timing on
SELECT sum(n) FROM (SELECT sum(b) AS n FROM t GROUP BY a) s;
\timing off
