-- Assigns to array elements and to fields of composite columns.
\set size 3000
CREATE TYPE pair AS (x int, y int);
CREATE TABLE t (list int[], p pair, pairs pair[]);
INSERT INTO t SELECT ARRAY[i, 2, 3], (i, i)::pair, ARRAY[(i, i)::pair]
  FROM generate_series(1, :size) i;
\timing on
UPDATE t SET list[1] = 0, list[2 : 3] = '{5,6}', p.y = 0, pairs[1].x = 0;
\timing off
TRUNCATE t;
INSERT INTO t SELECT ARRAY[i, 2, 3], (i, i)::pair, ARRAY[(i, i)::pair]
  FROM generate_series(1, :size) i;
