-- Updates and deletes published rows, which logs their old keys for decoding.
-- server: wal_level=logical
\set size 3000
CREATE TABLE t (id int PRIMARY KEY, label text);
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
INSERT INTO t SELECT i, 'row' FROM generate_series(1, :size) i;
\timing on
UPDATE t SET id = -id WHERE id % 2 = 0;
DELETE FROM t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 'row' FROM generate_series(1, :size) i;
