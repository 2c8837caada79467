-- Returns the many rows that tie with the first.
-- requires: 13
\set size 15000
CREATE TABLE t AS SELECT i / :size AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
\timing on
SELECT (SELECT count(*) FROM (SELECT a FROM t ORDER BY a FETCH FIRST (i) ROWS WITH TIES) s)
FROM generate_series(1, 3) i;
\timing off
