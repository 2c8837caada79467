-- Hashes strings of many lengths.
\set size 200
CREATE TABLE t AS
SELECT left(repeat(md5(i::text), 40), i * 7 % 1200) AS l, left(md5(i::text), i % 32) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(hashtext(l)), count(hashtext(s)), count(hashtextextended(l, 1)),
       count(hashtextextended(s, 1))
FROM t, generate_series(1, 50) i;
