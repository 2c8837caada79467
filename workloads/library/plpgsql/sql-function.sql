-- Calls SQL functions that cannot be inlined, once for each row.
\set size 1000
CREATE TABLE t AS SELECT i FROM generate_series(1, 3) i;
CREATE FUNCTION lookup(n int) RETURNS int LANGUAGE sql AS 'SELECT i FROM t WHERE i = n % 3';
CREATE FUNCTION twice(n int) RETURNS int LANGUAGE sql AS 'SELECT 1; SELECT n * 2';
\timing on
SELECT sum(lookup(i)), sum(twice(i)) FROM generate_series(1, :size) i;
