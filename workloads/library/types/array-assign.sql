-- Assigns to elements and slices of arrays in an UPDATE.
\set size 1000
CREATE TABLE t AS
SELECT array_fill(i, ARRAY[40]) AS a, array_fill('word'::text, ARRAY[20]) || NULL::text AS s,
       array_fill(i, ARRAY[5, 5]) AS m
FROM generate_series(1, :size) i;
CREATE TABLE copy AS TABLE t;
\timing on
UPDATE t SET a[3] = 0, a[45] = 1, a[5:7] = '{1,2,3}', s[4] = 'longer word', s[8:9] = '{x,NULL}',
    m[2][2] = 0, m[3:4][1:2] = '{{1,2},{3,4}}';
\timing off
TRUNCATE t;
INSERT INTO t TABLE copy;
