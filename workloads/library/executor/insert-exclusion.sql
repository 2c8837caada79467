-- Checks an exclusion constraint and a deferred unique constraint for each new row.
\set size 500
CREATE TABLE t (a int UNIQUE DEFERRABLE, during int4range, EXCLUDE USING spgist (during WITH &&));
\timing on
INSERT INTO t SELECT i, int4range(i, i + 1) FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
