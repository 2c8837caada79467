-- Parses and prints numerics of thousands of digits.
\set size 2000
CREATE TABLE t (s text, n numeric);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL, ALTER n SET STORAGE EXTERNAL;
INSERT INTO t
SELECT s, s::numeric
FROM generate_series(1, 200) i, concat(i, repeat('7', :size), '.', repeat('3', :size / 4)) s;
\timing on
SELECT count(s::numeric), count(n::text) FROM t, generate_series(1, 2) j;
