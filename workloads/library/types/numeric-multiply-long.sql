-- Multiplies numerics of thousands of digits.
\set size 3000
CREATE TABLE t (a numeric, b numeric);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER b SET STORAGE EXTERNAL;
INSERT INTO t
SELECT repeat('7', :size)::numeric + i, repeat('3', :size)::numeric - i
FROM generate_series(1, 100) i;
\timing on
SELECT count(a * b) FROM t;
