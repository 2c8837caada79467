-- Prunes chains of HOT updates from each page, as the first scan after them does.
\set size 5000
CREATE TABLE t (id int, n int) WITH (fillfactor = 25);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
BEGIN;
UPDATE t SET n = 1;
UPDATE t SET n = 2;
UPDATE t SET n = 3;
COMMIT;
\timing on
SELECT count(*) FROM t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
BEGIN;
UPDATE t SET n = 1;
UPDATE t SET n = 2;
UPDATE t SET n = 3;
COMMIT;
