-- Numbers and ranks the rows of one long partition.
\set size 10000
CREATE TABLE t AS SELECT i / 3 AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
\timing on
SELECT sum(x), sum(y), sum(z)
FROM (SELECT row_number() OVER w AS x, rank() OVER w AS y, dense_rank() OVER w AS z
      FROM t WINDOW w AS (ORDER BY a)) s;
\timing off
