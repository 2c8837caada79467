-- Inserts rows that all conflict, and so update the rows that are there.
\set size 2000
CREATE TABLE t (a int PRIMARY KEY, b int) WITH (fillfactor = 45);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
\timing on
INSERT INTO t SELECT i, 1 FROM generate_series(1, :size) i
  ON CONFLICT (a) DO UPDATE SET b = t.b + excluded.b WHERE t.b < 10;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
