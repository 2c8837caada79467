-- Checks the constraints of domains on casts and on input.
\set size 3000
CREATE DOMAIN positive AS int NOT NULL CHECK (VALUE > 0);
CREATE DOMAIN small AS positive CHECK (VALUE < 1000000000);
CREATE TABLE t AS
SELECT i, i::text AS s, ARRAY[i, i, i]::text AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(i::small), count(s::small), count(a::small[]) FROM t, generate_series(1, 3) j;
