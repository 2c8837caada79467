-- Pins and releases many shared buffers, each of which holds one row.
\set size 600
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT i AS a, repeat('x', 500) AS filler FROM generate_series(1, :size) i;
VACUUM t;
\timing on
SELECT sum((SELECT count(*) + k FROM t)) FROM generate_series(1, 40) k;
\timing off
