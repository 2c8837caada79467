-- Counts the rows of a narrow table again and again, with no filter and no column to read.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
VACUUM t;
\timing on
SELECT sum((SELECT count(*) + i FROM t)) FROM generate_series(1, 12) i;
\timing off
