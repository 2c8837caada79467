-- Finds, removes and replaces elements of long arrays.
\set size 1000
CREATE TABLE t (a int[], s text[]);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, s
FROM generate_series(1, 50) i,
     (SELECT array_agg(j % 100) AS a,
             array_agg('tag' || j) AS s
      FROM generate_series(1, :size) j) v;
\timing on
SELECT count(array_position(s, 'absent')), count(array_positions(a, 7)), count(array_remove(a, 7)),
       count(array_replace(s, 'tag7', 'x')), count(-1 = ANY (a)), count('x' <> ALL (s)),
       count(width_bucket(50, a[1:99]))
FROM t;
