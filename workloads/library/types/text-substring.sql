-- Takes parts of short strings.
\set size 2000
CREATE TABLE t AS
SELECT 'Zoë ' || md5(i::text) AS s, i % 20 + 1 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(substr(s, n, 8)), count(substr(s, n)), count(left(s, n)), count(left(s, -n)),
       count(right(s, n)), count(overlay(s PLACING 'xy' FROM n)), count(length(s))
FROM t, generate_series(1, 2) i;
