-- Computes running aggregates over the default frame.
\set size 12000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
\timing on
SELECT max(x), max(y)
FROM (SELECT sum(a) OVER w AS x, max(a) OVER w AS y FROM t WINDOW w AS (ORDER BY a)) s;
\timing off
