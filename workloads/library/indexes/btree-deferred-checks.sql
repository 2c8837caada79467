-- Writes under a deferred unique constraint and an exclusion constraint, which search again.
\set size 800
CREATE TABLE t (a int UNIQUE DEFERRABLE INITIALLY DEFERRED, b int, EXCLUDE (b WITH =));
\timing on
INSERT INTO t SELECT i, i FROM generate_series(1, :size) i;
UPDATE t SET a = a + 1;
\timing off
TRUNCATE t;
