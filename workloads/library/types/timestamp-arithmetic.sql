-- Adds intervals to timestamps, and subtracts timestamps.
\set size 3000
CREATE TABLE t AS
SELECT timestamp '2020-01-01' + i * interval '7919 s' AS a,
       timestamp '1990-05-17' + i * interval '1 day' AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a + interval '1 month'), count(a - interval '7 days'), count(a + interval '90 min'),
       count(a - b), count(age(a, b)), count((a, a) OVERLAPS (b, a))
FROM t, generate_series(1, 4) i;
