-- Prints intervals in each style.
\set size 2000
CREATE TABLE t AS
SELECT make_interval(i % 9, i % 12, 0, i % 30 - 5, i % 24, i % 60, i % 600 / 10.0) AS v
FROM generate_series(1, :size) i;
\timing on
SET intervalstyle = postgres;
SELECT count(v::text), count((-v)::text) FROM t;
SET intervalstyle = iso_8601;
SELECT count(v::text) FROM t;
SET intervalstyle = sql_standard;
SELECT count(v::text) FROM t;
SET intervalstyle = postgres_verbose;
SELECT count(v::text) FROM t;
