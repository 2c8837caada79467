-- Runs left, right and full hash joins in which half of the rows have no match.
\set size 8000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i * 4 AS a FROM generate_series(1, :size / 2) i;
VACUUM t, u;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET work_mem = '64MB';
\timing on
SELECT count(u.a) FROM t LEFT JOIN u USING (a);
SELECT count(t.a) FROM t RIGHT JOIN u USING (a);
SELECT count(*) FROM t FULL JOIN u USING (a);
\timing off
