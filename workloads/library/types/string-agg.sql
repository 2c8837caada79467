-- Joins many strings and byte strings into one.
\set size 4000
CREATE TABLE t AS SELECT md5(i::text) AS s, int4send(i) AS b FROM generate_series(1, :size) i;
\timing on
SELECT octet_length(string_agg(s, ', ')), length(string_agg(b, '\x00'))
FROM t, generate_series(1, 10) i;
