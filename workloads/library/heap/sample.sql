-- Samples a table by rows and by pages.
\set size 20000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a;
\timing on
SELECT sum((SELECT count(*) FROM t TABLESAMPLE bernoulli (10) REPEATABLE (k))),
       sum((SELECT count(*) FROM t TABLESAMPLE system (50) REPEATABLE (k))),
       sum((SELECT count(*) FROM t TABLESAMPLE system (0.5) REPEATABLE (k)))
FROM generate_series(1, 8) k;
\timing off
