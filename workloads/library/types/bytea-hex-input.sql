-- Parses long byte strings from hexadecimal.
\set size 1000
CREATE TABLE t AS SELECT repeat(md5('bytes'), :size) AS s;
\timing on
WITH unpacked AS MATERIALIZED (SELECT s || '' AS s, '\x' || s AS literal FROM t)
SELECT count(decode(s, 'hex')), count(literal::bytea) FROM unpacked, generate_series(1, 300) i;
