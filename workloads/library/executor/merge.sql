-- Merges rows into a table, with conditions that choose among update, delete and insert.
-- requires: 15
\set size 4000
CREATE TABLE t (a int, b int);
CREATE TABLE source AS SELECT i AS a FROM generate_series(1, :size) i;
INSERT INTO t SELECT i * 2, 0 FROM generate_series(1, :size) i;
\timing on
MERGE INTO t USING source s ON s.a = t.a
  WHEN MATCHED AND s.a % 10 = 0 THEN DELETE
  WHEN MATCHED AND s.a % 10 = 2 THEN DO NOTHING
  WHEN MATCHED THEN UPDATE SET b = b + 1
  WHEN NOT MATCHED THEN INSERT VALUES (s.a, 0);
\timing off
TRUNCATE t;
INSERT INTO t SELECT i * 2, 0 FROM generate_series(1, :size) i;
