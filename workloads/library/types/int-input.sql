-- Parses integers of every width and of mixed lengths from text.
\set size 3000
CREATE TABLE t AS
SELECT (hashint4(i) % 30000)::text AS s, (hashint4(i) >> i % 20)::text AS m,
       (hashint4(i)::int8 * hashint4(-i) >> i % 40)::text AS l
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::int2), count(s::int4), count(s::int8), count(m::int4), count(m::int8),
       count(l::int8)
FROM t, generate_series(1, 3) i;
