-- Counts the rows of a table that was never vacuumed, testing each live and dead row.
\set size 15000
CREATE TABLE t (a int) WITH (fillfactor = 80);
INSERT INTO t SELECT generate_series(1, :size);
-- Pages that have room to spare are not pruned, so no scan marks them all visible.
ALTER TABLE t RESET (fillfactor);
BEGIN;
DELETE FROM t WHERE a % 3 = 0;
ROLLBACK;
DELETE FROM t WHERE a % 50 = 0;
\timing on
SELECT sum((SELECT count(*) + k FROM t)) FROM generate_series(1, 8) k;
\timing off
