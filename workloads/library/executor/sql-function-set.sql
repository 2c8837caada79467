-- Returns many rows from an SQL function, all at once in FROM and one at a time in a select list.
\set size 10000
CREATE TABLE t AS SELECT i AS a, 'x' AS b FROM generate_series(1, :size) i;
CREATE FUNCTION all_rows() RETURNS SETOF t LANGUAGE sql AS 'SELECT * FROM t';
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM all_rows();
SELECT count(*) FROM (SELECT all_rows()) s;
\timing off
