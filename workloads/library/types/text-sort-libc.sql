-- Sorts strings in a collation of the C library, as most databases do.
\set size 4000
CREATE COLLATION libc (provider = libc, locale = 'C.UTF-8');
CREATE TABLE t AS
SELECT ('Émile ' || md5(i::text)) COLLATE libc AS s, md5(i::text)::char(40) COLLATE libc AS c
FROM generate_series(1, :size) i;
\timing on
SELECT count(DISTINCT s), count(DISTINCT c), count(s < c::text), max(s) FROM t;
