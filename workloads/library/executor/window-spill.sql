-- Reads a window partition that is on disk from two positions.
\set size 6000
CREATE TABLE t AS SELECT i AS a, repeat('x', 50) AS pad FROM generate_series(1, :size) i;
SET work_mem = '64kB';
\timing on
SELECT sum(n), count(x) FROM (SELECT count(*) OVER () AS n, lag(pad) OVER () AS x FROM t) s;
\timing off
