-- Trims, pads and repeats strings.
\set size 2000
CREATE TABLE t AS
SELECT repeat(' ', i % 20) || 'é' || md5(i::text) || repeat(' ', i % 13) AS s, i::text AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(btrim(s)), count(ltrim(s)), count(rtrim(s)), count(btrim(s, ' é0123')),
       count(lpad(n, 20, '0')), count(rpad(s, 80)), count(repeat(n, 20))
FROM t;
