-- Inserts one frequent key straight into a GIN index, whose posting tree grows and splits.
\set size 2500
CREATE TABLE t (a int[]);
INSERT INTO t SELECT '{1}' FROM generate_series(1, 6500);
CREATE INDEX t_a ON t USING gin (a) WITH (fastupdate = off);
\timing on
INSERT INTO t SELECT '{1}' FROM generate_series(1, :size);
\timing off
DROP INDEX t_a;
TRUNCATE t;
INSERT INTO t SELECT '{1}' FROM generate_series(1, 6500);
CREATE INDEX t_a ON t USING gin (a) WITH (fastupdate = off);
