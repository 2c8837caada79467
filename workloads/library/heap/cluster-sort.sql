-- Rewrites a table in the order of an index, by sorting it.
\set size 8000
CREATE TABLE t (a int, b text);
CREATE INDEX t_a ON t (a);
SET enable_indexscan = off;
INSERT INTO t SELECT hashint4(i), 'row' FROM generate_series(1, :size) i;
\timing on
CLUSTER t USING t_a;
\timing off
TRUNCATE t;
INSERT INTO t SELECT hashint4(i), 'row' FROM generate_series(1, :size) i;
