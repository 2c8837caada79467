-- Builds a hash table of distinct integers, and hardly probes it.
\set size 25000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '64MB';
-- The planner takes the function to return a great many rows, and so hashes the table.
CREATE FUNCTION probes() RETURNS SETOF int LANGUAGE plpgsql ROWS 1e7 AS 'BEGIN RETURN NEXT 1; END';
\timing on
SELECT count(*) FROM probes() p JOIN t ON t.a = p;
\timing off
