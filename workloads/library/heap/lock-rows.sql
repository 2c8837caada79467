-- Locks every row of a table, in one transaction after another and in each mode.
\set size 6000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a;
\timing on
SELECT count(*) FROM (SELECT FROM t FOR KEY SHARE) s;
SELECT count(*) FROM (SELECT FROM t FOR SHARE NOWAIT) s;
SELECT count(*) FROM (SELECT FROM t FOR NO KEY UPDATE) s;
SELECT count(*) FROM (SELECT FROM t FOR UPDATE SKIP LOCKED) s;
\timing off
