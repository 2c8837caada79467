-- Parses a long document of addresses, numbers, tags and accented words.
\set size 150
CREATE TABLE t AS
SELECT string_agg(format('<b>café-%s</b> me%s@example.org http://example.org/a?%s 1.5e3 v1.2.3', i,
           i, i), ' ') AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(to_tsvector('simple', s)) FROM t, generate_series(1, 3) i;
