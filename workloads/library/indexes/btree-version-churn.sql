-- Updates one indexed column repeatedly, so the other B-trees delete old versions to avoid splits.
\set size 300
CREATE TABLE t (id int PRIMARY KEY, kind int, version int);
CREATE INDEX ON t (kind);
CREATE INDEX ON t (version);
INSERT INTO t SELECT i, i % 10, 0 FROM generate_series(1, :size) i;
\timing on
UPDATE t SET version = 1;
UPDATE t SET version = 2;
UPDATE t SET version = 3;
UPDATE t SET version = 4;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, i % 10, 0 FROM generate_series(1, :size) i;
