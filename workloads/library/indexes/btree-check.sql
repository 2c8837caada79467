-- Verifies a B-tree against its table with amcheck.
\set size 8000
CREATE EXTENSION IF NOT EXISTS amcheck;
CREATE TABLE t AS SELECT hashint4(i / 2) AS a FROM generate_series(1, :size) i;
CREATE INDEX t_a ON t (a);
SET maintenance_work_mem = '1MB';
\timing on
SELECT bt_index_parent_check('t_a', heapallindexed => true, rootdescend => true);
\timing off
