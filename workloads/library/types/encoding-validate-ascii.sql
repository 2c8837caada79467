-- Checks that long ASCII strings are valid UTF-8.
\set size 5000
CREATE TABLE t AS SELECT repeat('plain text', :size)::bytea AS b;
\timing on
WITH unpacked AS MATERIALIZED (SELECT b || '' AS b FROM t)
SELECT count(convert_from(b, 'UTF8')) FROM unpacked, generate_series(1, 1000) i;
