-- Prints long byte strings in hexadecimal.
\set size 800
CREATE TABLE t AS
SELECT decode(repeat(md5('bytes'), :size), 'hex') AS b
FROM generate_series(1, 1) i;
\timing on
WITH unpacked AS MATERIALIZED (SELECT b || '' AS b FROM t)
SELECT count(encode(b, 'hex')), count(b::text) FROM unpacked, generate_series(1, 500) i;
