-- Takes parts from the far end of long multibyte strings, and reverses them.
\set size 5000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('naïve 日本語 ', :size / 10) || i FROM generate_series(1, 40) i;
\timing on
SELECT count(substr(s, :size - 10, 5)), count(right(s, 5)), count(left(s, -5)), count(reverse(s))
FROM t;
