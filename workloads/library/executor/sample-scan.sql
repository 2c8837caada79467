-- Samples a table by rows and by pages.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
\timing on
SELECT sum((SELECT count(*) FROM t TABLESAMPLE bernoulli (30) REPEATABLE (i))),
       sum((SELECT count(*) FROM t TABLESAMPLE system (50) REPEATABLE (i)))
FROM generate_series(1, 12) i;
\timing off
