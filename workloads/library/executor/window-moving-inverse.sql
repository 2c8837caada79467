-- Slides a frame of rows with aggregates that can take a row out again.
\set size 8000
CREATE TABLE t AS SELECT i AS a, nullif(i % 7, 0) AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
\timing on
SELECT max(x), max(y)
FROM (SELECT sum(b) OVER w AS x, count(b) OVER w AS y
      FROM t WINDOW w AS (ORDER BY a ROWS BETWEEN 50 PRECEDING AND 50 FOLLOWING)) s;
\timing off
