-- Scans a table that is larger than shared buffers, through a ring and a stream of reads.
-- server: shared_buffers=2MB
\set size 300
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT i AS a, repeat('x', 500) AS filler FROM generate_series(1, :size) i;
VACUUM t;
\timing on
SELECT count(*) FROM t;
\timing off
