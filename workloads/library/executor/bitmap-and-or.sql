-- Intersects and unites bitmaps from three indexes.
\set size 10000
CREATE TABLE t AS SELECT i % 101 AS a, i % 103 AS b, i % 107 AS c FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
CREATE INDEX ON t (b);
CREATE INDEX ON t (c);
SET enable_seqscan = off;
SET enable_indexscan = off;
SET cpu_tuple_cost = 1;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE (a = i OR b = i) AND c BETWEEN i AND i + 20))
FROM generate_series(1, 100) i;
\timing off
