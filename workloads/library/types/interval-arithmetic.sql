-- Adds, scales, justifies, compares and sums intervals.
\set size 3000
CREATE TABLE t AS
SELECT make_interval(0, i % 30, 0, i % 50, i % 100) AS a, i * interval '1 min' AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a + b - (-a)), count(a * 1.5), count(a / 7), count(justify_days(a)),
       count(justify_hours(a)), count(justify_interval(a)), count(a < b), count(a = b),
       count(a >= b), count(date_trunc('hour', a)), sum(a), avg(b), min(a), max(b)
FROM t, generate_series(1, 3) i;
