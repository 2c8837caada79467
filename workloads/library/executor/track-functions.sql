-- Counts the calls of cheap functions for the statistics.
\set size 10000
CREATE FUNCTION plus(int, int) RETURNS int LANGUAGE internal STRICT AS 'int4pl';
CREATE FUNCTION same(a int) RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN a; END';
CREATE FUNCTION same_strict(a int) RETURNS int LANGUAGE plpgsql STRICT AS 'BEGIN RETURN a; END';
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
SET track_functions = 'all';
\timing on
SELECT sum(plus(same(a), same_strict(a))) FROM t;
\timing off
