-- Inserts rows with ON CONFLICT DO NOTHING, half of which conflict.
\set size 3000
CREATE TABLE t (a int PRIMARY KEY);
\timing on
INSERT INTO t SELECT i / 2 FROM generate_series(1, :size) i ON CONFLICT DO NOTHING;
\timing off
TRUNCATE t;
