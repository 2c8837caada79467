-- Changes each page of a table for the first time after a checkpoint, which logs its image.
\set size 500
CREATE TABLE t WITH (fillfactor = 50) AS
SELECT i AS a, repeat('x', 1500) AS filler FROM generate_series(1, 2 * :size) i;
CHECKPOINT;
\timing on
SELECT count(*) FROM (SELECT FROM t FOR UPDATE) s;
\timing off
CHECKPOINT;
