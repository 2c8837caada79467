-- Reads text that pglz compressed into long, overlapping runs.
\set size 80000
CREATE TABLE t AS
SELECT repeat(' ', :size) || repeat('abc', :size / 3) AS s
FROM generate_series(1, 1) i;
\timing on
SELECT count(s || '') FROM t, generate_series(1, 100) i;
