-- Calls an SQL function that cannot be inlined, many times in one query.
\set size 5000
CREATE FUNCTION f(a int, b int) RETURNS int LANGUAGE sql AS 'SELECT a + b LIMIT 1';
\timing on
SELECT sum(f(i, 1)) FROM generate_series(1, :size) i;
\timing off
