-- Casts, compares and sorts the name and "char" types of the catalogs.
\set size 3000
CREATE TABLE t AS
SELECT ('relation_' || hashint4(i))::name AS n, 'relation_' || i AS s, chr(97 + i % 26)::"char" AS c
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::name), count(n::text), count(n = s), count(s = n), count(n < s), count(s <> n),
       count(n = 'pg_class'), count(n > 'r'), count(c = 'r'), count(c < 'm'),
       count(c::text::"char"), count(DISTINCT n)
FROM t;
