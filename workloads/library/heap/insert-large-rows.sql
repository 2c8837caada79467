-- Inserts rows of which few fit a page, so that the table is extended all the time.
\set size 1000
CREATE TABLE t (a int, b text);
\timing on
INSERT INTO t SELECT i, repeat('x', 1800) FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
