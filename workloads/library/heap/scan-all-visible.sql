-- Counts the rows of a table whose pages are all visible.
\set size 20000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a;
VACUUM t;
\timing on
SELECT sum((SELECT count(*) + k FROM t)) FROM generate_series(1, 8) k;
\timing off
