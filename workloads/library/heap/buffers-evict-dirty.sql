-- Dirties more pages than shared buffers hold, so that the session writes them out itself.
-- server: shared_buffers=2MB
\set size 1000
CREATE TABLE t WITH (fillfactor = 10) AS
SELECT hashint4(i) AS a, repeat('x', 500) AS filler FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT count(*) FROM (SELECT FROM t WHERE a IS NOT NULL FOR UPDATE) s;
\timing off
