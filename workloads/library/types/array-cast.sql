-- Casts every element of long arrays to another type.
\set size 1500
CREATE TABLE t (a int[]);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL;
INSERT INTO t
SELECT (SELECT array_agg(j) FROM generate_series(1, :size) j)
FROM generate_series(1, 50) i;
\timing on
SELECT count(a::int8[]), count(a::text[]), count(a::float8[]) FROM t;
