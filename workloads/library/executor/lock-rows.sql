-- Locks every row of a table that is joined to another.
\set size 8000
CREATE TABLE t AS SELECT i AS a, 1 + i % 10 AS b FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i AS b FROM generate_series(1, 10) i;
\timing on
SELECT count(*) FROM (SELECT FROM t JOIN u USING (b) FOR UPDATE OF t SKIP LOCKED) s;
\timing off
