-- Finds greatest common divisors and least common multiples.
-- requires: 13
\set size 2000
CREATE TABLE t AS
SELECT i * 7919 % 30011 AS a, i % 1000 + 1 AS b, hashint4(i)::int8 AS l, hashint4(-i)::numeric AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(gcd(a, b)), count(lcm(a, b)), count(gcd(l, a)), count(lcm(l, b)), count(gcd(n, l)),
       count(lcm(n, b))
FROM t;
