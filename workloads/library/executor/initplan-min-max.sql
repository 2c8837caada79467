-- Evaluates min and max as index lookups again whenever their parameter changes.
\set size 2000
CREATE TABLE t AS SELECT i / 20 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM ANALYZE t;
\timing on
SELECT sum((SELECT max(b) - min(b) FROM t WHERE a = o.a)) FROM t o;
\timing off
