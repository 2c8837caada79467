-- Casts to, compares, hashes and sorts blank-padded and limited strings.
\set size 3000
CREATE TABLE t AS
SELECT left(md5(i::text), 5 + i % 20)::char(40) AS c, left(md5(i::text), 9)::char(40) AS d,
       md5(i::text) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::char(50)), count(s::varchar(10)), count(c::text), count(length(c)), count(c = d),
       count(c <> d), count(c < d), count(c >= d), count(hashbpchar(c)), max(c), count(DISTINCT c)
FROM t;
