-- Divides numerics of thousands of digits.
\set size 3000
CREATE TABLE t (a numeric, b numeric);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER b SET STORAGE EXTERNAL;
INSERT INTO t
SELECT repeat('73', :size)::numeric + i, repeat('3', :size)::numeric - i
FROM generate_series(1, 20) i;
\timing on
SELECT count(a / b), count(div(a, b)), count(a % b), count(a / 12345) FROM t;
