-- Moves every row to another partition.
\set size 4000
CREATE TABLE t (a int, b int) PARTITION BY LIST (a);
CREATE TABLE t0 PARTITION OF t FOR VALUES IN (0);
CREATE TABLE t1 (b int, a int);
ALTER TABLE t ATTACH PARTITION t1 FOR VALUES IN (1);
INSERT INTO t SELECT i % 2, i FROM generate_series(1, :size) i;
\timing on
WITH moved AS (UPDATE t SET a = 1 - a RETURNING b) SELECT sum(b) FROM moved;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i % 2, i FROM generate_series(1, :size) i;
