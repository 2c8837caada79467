-- Prints long arrays of integers and of strings that need quoting.
\set size 500
CREATE TABLE t (a int[], s text[]);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, s
FROM generate_series(1, 40) i,
     (SELECT array_agg(hashint4(j)) AS a,
             array_agg('say "hi" ' || j) AS s
      FROM generate_series(1, :size) j) v;
\timing on
SELECT count(a::text), count(s::text), count(array_to_string(a, ',')) FROM t;
