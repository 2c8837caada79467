-- Sorts, reverses and trims long arrays.
-- requires: 18
\set size 1000
CREATE TABLE t (a int[], s text[]);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, s
FROM generate_series(1, 15) i,
     (SELECT array_agg(hashint4(j)) AS a,
             array_agg(md5(j::text)) AS s
      FROM generate_series(1, :size) j) v;
\timing on
SELECT count(array_sort(a)), count(array_sort(s, true)), count(array_reverse(a)),
       count(array_reverse(s)), count(trim_array(a, 1))
FROM t;
