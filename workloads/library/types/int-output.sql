-- Prints integers of every width and of mixed lengths.
\set size 3000
CREATE TABLE t AS
SELECT (hashint4(i) % 30000)::int2 AS s, hashint4(i) >> i % 20 AS m,
       hashint4(i)::int8 * hashint4(-i) >> i % 40 AS l
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::text), count(m::text), count(l::text), count((-l)::text), count(to_hex(m)),
       count(to_hex(l))
FROM t, generate_series(1, 3) i;
