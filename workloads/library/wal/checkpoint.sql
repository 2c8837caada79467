-- Writes the dirty pages of a table at a checkpoint, which the session waits for.
\set size 400
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT i AS a, repeat('x', 500) AS filler FROM generate_series(1, :size) i;
SELECT count(*) FROM (SELECT FROM t FOR UPDATE) s;
\timing on
CHECKPOINT;
\timing off
SELECT count(*) FROM (SELECT FROM t FOR UPDATE) s;
