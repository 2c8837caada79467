-- Restarts small hash joins, one that keeps its hash table and one that must build it again.
\set size 1000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, 10) i;
VACUUM ANALYZE t;
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
SELECT sum((SELECT count(*) FROM t JOIN t u ON t.a + i = u.a + i)),
       sum((SELECT count(t.a) FROM (SELECT a + i AS a FROM t OFFSET 0) t FULL JOIN t u USING (a)))
FROM generate_series(1, :size) i;
\timing off
