-- Slides a wide frame with an aggregate that must start again for every row.
\set size 50
CREATE TABLE t AS SELECT i AS a, 'k' || hashint4(i) AS b FROM generate_series(1, 1500) i;
\timing on
SELECT min(x) FROM (SELECT max(b) OVER (ORDER BY a ROWS :size PRECEDING) AS x FROM t) s;
\timing off
