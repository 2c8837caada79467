-- Merges into partitions, moving the rows that the source lacks and returning each action.
-- requires: 17
\set size 3000
CREATE TABLE t (a int, b int) PARTITION BY LIST (b);
CREATE TABLE live PARTITION OF t FOR VALUES IN (0);
CREATE TABLE stale (b int, a int);
ALTER TABLE t ATTACH PARTITION stale DEFAULT;
CREATE TABLE source AS SELECT i AS a FROM generate_series(1, :size) i;
INSERT INTO t SELECT i * 2, 0 FROM generate_series(1, :size) i;
\timing on
WITH r AS (
  MERGE INTO t USING source s ON s.a = t.a
    WHEN MATCHED THEN DELETE
    WHEN NOT MATCHED BY SOURCE THEN UPDATE SET b = 1
    WHEN NOT MATCHED THEN INSERT VALUES (s.a, s.a % 3)
    RETURNING merge_action() AS action)
SELECT action, count(*) FROM r GROUP BY action;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i * 2, 0 FROM generate_series(1, :size) i;
