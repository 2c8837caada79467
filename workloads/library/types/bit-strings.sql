-- Parses, prints, combines, shifts and compares bit strings.
\set size 1500
CREATE TABLE t AS
SELECT hashint4(i)::bit(32) || hashint8(i)::int8::bit(64) AS a, i::bit(96) AS b,
       i::bit(96)::text AS s, i % 60 + 1 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::varbit), count(s::bit(96)), count(a::text), count(a & b | ~a # b), count(a << n),
       count(a >> n), count(substring(a FROM n FOR 13) || b),
       count(overlay(a PLACING B'101' FROM n)), count(position(B'1011' IN a)), count(get_bit(a, n)),
       count(set_bit(a, n, 1)), count(a::bit(32)::int), count(a::bit(64)::int8),
       count(a::varbit(20)), count(a = b), count(a <> b), count(a < b), count(a >= b)
FROM t;
