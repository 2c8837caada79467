-- Tests long arrays for containment and overlap.
\set size 300
CREATE TABLE t (a int[], b int[], c int[]);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER b SET STORAGE EXTERNAL,
              ALTER c SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, b, c
FROM generate_series(1, 10) i,
     (SELECT array_agg(j) AS a, array_agg(:size + 1 - j) AS b,
             array_agg(-j) AS c
      FROM generate_series(1, :size) j) v;
\timing on
SELECT count(a @> b), count(c <@ a), count(a && c) FROM t;
