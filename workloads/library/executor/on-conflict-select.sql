-- Returns and locks the rows with which an insert conflicts.
-- requires: 19
\set size 3000
CREATE TABLE t (a int PRIMARY KEY, b int);
INSERT INTO t SELECT i, i FROM generate_series(1, :size) i;
\timing on
WITH r AS (INSERT INTO t SELECT i FROM generate_series(1, :size) i
           ON CONFLICT (a) DO SELECT FOR UPDATE WHERE t.b > 1 RETURNING b)
SELECT sum(b) FROM r;
\timing off
