-- Checks NOT NULL on a virtual generated column, and computes the column when it is read.
-- requires: 18
\set size 5000
CREATE TABLE t (a int, twice int GENERATED ALWAYS AS (a * 2) VIRTUAL NOT NULL);
\timing on
INSERT INTO t SELECT i FROM generate_series(1, :size) i;
SELECT sum(twice), sum(num_nulls(t)) FROM t;
\timing off
TRUNCATE t;
