-- Expands arrays of integers and strings into rows.
\set size 1000
CREATE TABLE t (a int[], s text[]);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, s
FROM generate_series(1, 20) i,
     (SELECT array_agg(j) AS a,
             array_agg(nullif(j % 50, 0)::text) AS s
      FROM generate_series(1, :size) j) v;
\timing on
SELECT count(*) FROM (SELECT unnest(a) FROM t) u;
SELECT count(*) FROM (SELECT unnest(s) FROM t) u;
SELECT count(*) FROM (SELECT generate_subscripts(a, 1) FROM t) u;
