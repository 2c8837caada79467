-- Starts a new window partition every second row.
\set size 12000
CREATE TABLE t AS SELECT i / 2 AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
\timing on
SELECT sum(n) FROM (SELECT count(*) OVER (PARTITION BY a) AS n FROM t) s;
\timing off
