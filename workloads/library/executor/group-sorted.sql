-- Finds group boundaries in sorted input, for an aggregate, for GROUP BY alone and for DISTINCT ON.
\set size 15000
CREATE TABLE t AS SELECT i / 10 AS a, i / 3 AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM t;
SET enable_hashagg = off;
SET enable_sort = off;
\timing on
SELECT sum(n) FROM (SELECT count(*) AS n FROM t GROUP BY a, b HAVING count(*) > 1) s;
SELECT count(*) FROM (SELECT FROM t GROUP BY a, b) s;
SELECT sum(b) FROM (SELECT DISTINCT ON (a) b FROM t ORDER BY a, b) s;
\timing off
